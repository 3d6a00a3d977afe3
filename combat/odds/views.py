"""Odds and forecasts are read after the page that shows them. Nothing here writes or locks."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse, QueryDict
from django.shortcuts import render
from django.template.loader import render_to_string
from django.urls import Resolver404, resolve

from campaigns.errors import Missing, Refusal
from campaigns.fields import read_form
from campaigns.models import Member
from campaigns.web import page, require_referee
from combat.field import Field, running_on_show
from combat.odds import charts
from combat.odds.answers import Asker, Odds
from combat.odds.forecaster import forecaster
from combat.odds.oddsmakers import oddsmakers
from combat.odds.worker import Job, Result
from combat.services.encounters import unfinished
from rules.errors import Unreadable
from rules.odds.chances import OutOfReach

MOST_ROLLS = 24
USUAL_LENGTH = 300
NOT_READY = 204


@page
def odds(request: HttpRequest, member: Member) -> HttpResponse:
    """Each `roll` is an action as it would be posted, like attack/?who=c1&whom=g2."""
    rolls, campaign = request.GET.getlist("roll"), member.campaign
    if len(rolls) > MOST_ROLLS:
        return JsonResponse({"why": f"Ask for at most {MOST_ROLLS} rolls at once."}, status=422)
    field = oddsmakers[campaign.game].field.on_show(campaign, running_on_show(campaign))
    asker = Asker(member, field)
    return JsonResponse({"odds": [_answer(asker, roll, "detail" in request.GET) for roll in rolls]})


@page
def forecast(request: HttpRequest, member: Member, encounter_id: int) -> HttpResponse:
    field = _field(member, encounter_id)
    job = Job(oddsmakers[member.campaign.game].fights(field))
    if not isinstance(played := _played(job), list):
        return _instead(request, played)
    return _chart(request, member, "forecast", charts.outlook(field, job, played))


@page
def scale(request: HttpRequest, member: Member, encounter_id: int) -> HttpResponse:
    """By the number in `group`, or in the first."""
    field, key = _field(member, encounter_id), request.GET.get("group")
    group = next((one for one in field.groups if key in (None, one.key)), None)
    if group is None:
        return _instead(request, "That group is not in this fight.")
    job = Job(oddsmakers[member.campaign.game].fights(field), group.key)
    if not isinstance(played := _played(job), list):
        return _instead(request, played)
    return _chart(request, member, "scale", charts.scaling(field, group, job, played))


def _answer(asker: Asker[Field], roll: str, detail: bool) -> dict[str, str]:
    try:
        odds = _weigh(asker, roll)
        answer = {"title": odds.title, "line": odds.line, "brief": odds.brief}
        if detail:
            shown = {"odds": odds, "tables": list(odds.tables)}
            answer["detail"] = render_to_string("odds/detail.html", shown)
    except (Refusal, Unreadable, OutOfReach) as why:
        return {"why": str(why)}
    return answer


def _weigh(asker: Asker[Field], roll: str) -> Odds:
    read = _read_again if len(roll) <= USUAL_LENGTH else _read
    weigh, values = read(asker.member.campaign.game, roll)
    return weigh(asker, **values)


def _read(game: str, roll: str) -> tuple[Callable[..., Odds], dict[str, Any]]:
    path, _, query = roll.partition("?")
    try:
        action = resolve(f"/c/0/{path}")
        form, weigh = oddsmakers[game].rolls[action.url_name or ""]
    except (Resolver404, KeyError):
        raise Missing("There are no odds for that.") from None
    ids = {name: value for name, value in action.kwargs.items() if name != "campaign_id"}
    return weigh, ids | read_form(form, QueryDict(query))


# A screen asks about the same buttons after every action.
_read_again = lru_cache(maxsize=8192)(_read)


def _field(member: Member, encounter_id: int) -> Field:
    require_referee(member)
    campaign = member.campaign
    return oddsmakers[campaign.game].field(campaign, unfinished(campaign, encounter_id))


def _played(job: Job) -> Result | None:
    fight = job.fights[0]
    if not any(one.standing for one in fight.party):
        return "Nobody in the party is standing, outside the camp."
    if not any(group.standing for group in fight.groups):
        return "No foe is standing."
    return forecaster.result(job)


def _instead(request: HttpRequest, why: str | None) -> HttpResponse:
    if why is None:
        return HttpResponse(status=NOT_READY)
    return render(request, "odds/why_not.html", {"why": why})


def _chart(request: HttpRequest, member: Member, name: str, shown: dict[str, Any]) -> HttpResponse:
    campaign = member.campaign
    fallen_live = oddsmakers[campaign.game].fallen_live
    frame = {"here": campaign.get_absolute_url(), "fallen_live": fallen_live}
    return render(request, f"odds/{name}.html", frame | shown)
