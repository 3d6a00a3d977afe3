"""The encounter page, and a player's page of their own characters."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaigns.journal import reading
from campaigns.models import Member
from campaigns.sight import Sight, secret
from campaigns.web import page, require_referee, show
from characters.three_stat import display as party
from combat.field import running
from combat.models import Encounter, State
from combat.three_stat import display
from combat.three_stat.field import ThreeStatField
from rules.conditions import COMMON
from rules.three_stat.classes import CLASSES

ON_A_PHONE = 4


@page
def encounter(request: HttpRequest, member: Member) -> HttpResponse:
    return _encounter_page(request, member, running(member.campaign))


@page
def new_encounter(request: HttpRequest, member: Member) -> HttpResponse:
    require_referee(member)
    return _encounter_page(request, member, None, preparing=True)


@page
def prepared(request: HttpRequest, member: Member, encounter_id: int) -> HttpResponse:
    require_referee(member)
    if found := member.campaign.encounters.filter(pk=encounter_id, state=State.PREPARED).first():
        return _encounter_page(request, member, found, preparing=True)
    return redirect("encounter", member.campaign_id)


@page
def mine(request: HttpRequest, member: Member) -> HttpResponse:
    field = ThreeStatField(member.campaign, running(member.campaign))
    owners = (member.pk, None) if member.is_referee else (member.pk,)
    own = [row for row in _rows(member, field) if row.character.owner_id in owners]
    own.sort(key=lambda row: row.character.pk)
    able = [row for row in own if row.able]
    return show(
        request,
        member,
        "three_stat/mine.html",
        own=own,
        ready=[row for row in able if not row.acted],
        entries=reading.latest(member, ON_A_PHONE),
        **display.fight(member, field),
    )


def _rows(member: Member, field: ThreeStatField) -> list[party.Row]:
    return party.rows(
        member, field.sheets.values(), field.encounter.owed if field.encounter else ()
    )


def _encounter_page(
    request: HttpRequest, member: Member, shown: Encounter | None, *, preparing: bool = False
) -> HttpResponse:
    field = ThreeStatField(member.campaign, shown)
    waiting = member.campaign.encounters.filter(state=State.PREPARED).values("id", "name")
    return show(
        request,
        member,
        "three_stat/encounter.html",
        preparing=preparing,
        prepared=Sight(member).of(secret(waiting, [])),
        entries=reading.latest(member),
        conditions=COMMON,
        classes=list(CLASSES),
        **party.in_ranks(_rows(member, field)),
        **display.fight(member, field),
    )
