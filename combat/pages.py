"""The encounter page, and a player's page of their own characters, as each game draws them."""

from collections.abc import Callable
from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaigns.journal import reading
from campaigns.live.glance import glance_alone
from campaigns.live.shared import shared
from campaigns.models import Campaign, Member
from campaigns.queries import compiled
from campaigns.web import page, require_referee
from characters.pages import show_game
from combat.aftermath import aftermath
from combat.field import running_on_show
from combat.models import Encounter, State
from rules.encumbrance import Kind

Scene = Callable[[Member, Encounter | None], dict[str, Any]]
ON_A_PHONE = 4


@page
def encounter(request: HttpRequest, member: Member, scene: Scene) -> HttpResponse:
    if answer := glance_alone(request, member):
        return answer
    running = running_on_show(member.campaign)
    after = [] if running else aftermath(member)
    return _encounter_page(request, member, scene(member, running) | {"aftermath": after})


@page
def new_encounter(request: HttpRequest, member: Member, scene: Scene) -> HttpResponse:
    require_referee(member)
    return _encounter_page(request, member, scene(member, None) | {"preparing": True})


@page
def prepared(request: HttpRequest, member: Member, encounter_id: int, scene: Scene) -> HttpResponse:
    require_referee(member)
    if found := member.campaign.encounters.filter(pk=encounter_id, state=State.PREPARED).first():
        more = {"preparing": True, "fighting": running_on_show(member.campaign) is not None}
        return _encounter_page(request, member, scene(member, found) | more)
    return redirect("encounter", member.campaign_id)


@page
def mine(request: HttpRequest, member: Member, scene: Scene) -> HttpResponse:
    if answer := glance_alone(request, member, ON_A_PHONE):
        return answer
    shown = scene(member, running_on_show(member.campaign))
    owners = (member.pk, None) if member.is_referee else (member.pk,)
    own = [row for row in shown["party"] if row["character"].owner_id in owners]
    own.sort(key=lambda row: (_is_dead(row), row["character"].pk))
    ready = [row for row in own if row["able"] and not row["acted"]]
    shown["archers"] = any(row["load"].slots[Kind.RANGED] for row in own)
    entries = reading.latest(member, ON_A_PHONE)
    return show_game(request, member, "mine", own=own, ready=ready, entries=entries, **shown)


def _is_dead(row: dict[str, Any]) -> bool:
    """A game whose fallen may yet live says so in the row's stats."""
    return not row["character"].hp and getattr(row.get("stats"), "dead", True)


def _encounter_page(request: HttpRequest, member: Member, shown: dict[str, Any]) -> HttpResponse:
    prepared = shared(_prepared, member.campaign) if member.is_referee else []
    entries = reading.latest(member)
    return show_game(request, member, "encounter", prepared=prepared, entries=entries, **shown)


@compiled
def _prepared(campaign: Campaign) -> QuerySet[Encounter]:
    return campaign.encounters.filter(state=State.PREPARED)
