"""The 3-stat game's own pages, and the actions whose forms need more than reading."""

from django.http import HttpRequest, HttpResponse

from campaigns.errors import Refusal
from campaigns.fields import read_delta, read_form
from campaigns.journal import reading
from campaigns.journal.action import Actor
from campaigns.models import Member
from campaigns.web import Outcome, acts, page, require_referee
from characters import limits
from characters.pages import show_game
from characters.three_stat import views as characters
from characters.three_stat.sheets import career_of
from combat.field import running
from combat.forms import WhomForm
from combat.three_stat import hit_points
from combat.three_stat.display import foes_of
from combat.three_stat.experience import promotion, reckon
from combat.three_stat.field import ThreeStatField
from combat.three_stat.forms import AwardForm
from combat.three_stat.totals import delve_scene


@acts
def hp(request: HttpRequest, actor: Actor) -> Outcome:
    by = read_delta(request.POST, "HP", limits.HP)
    return hit_points.change_hp(actor, by=by, **read_form(WhomForm, request.POST))


@page
def sheet(request: HttpRequest, member: Member, character_id: int) -> HttpResponse:
    field = ThreeStatField(member.campaign, running(member.campaign))
    return characters.sheet(request, member, character_id, groups=foes_of(member, field)["groups"])


@page
def delve(request: HttpRequest, member: Member) -> HttpResponse:
    return show_game(
        request, member, "delve", entries=reading.latest(member), **delve_scene(member)
    )


@page
def xp(request: HttpRequest, member: Member) -> HttpResponse:
    require_referee(member)
    try:
        typed, problem = read_form(AwardForm, request.GET), None
    except Refusal as refusal:
        typed, problem = {}, refusal
    reckoning = reckon(member.campaign, **typed)
    gains = [
        {
            "who": one,
            "gain": gain,
            "news": promotion(one, gain),
            "next": career_of(one).next_level_at,
        }
        for one, gain in reckoning.gains
    ]
    return show_game(
        request,
        member,
        "xp",
        reckoning=reckoning,
        counted=sum(count * each for _, count, each in reckoning.by_group),
        gains=gains,
        problem=problem,
        entries=reading.latest(member),
    )
