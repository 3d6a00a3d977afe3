from typing import Any

from django import forms
from django.db.models import Q
from django.http import HttpRequest, HttpResponse

from campaigns.errors import Missing
from campaigns.fields import Several
from campaigns.models import Member
from campaigns.web import page, require_referee, show
from characters.display import Row, in_ranks
from characters.services.holders import living
from combat.models import State
from retinue.games import GAMES
from retinue.printing import layout
from rules.encumbrance import MOST_WEIGHT


class WhomForm(forms.Form):
    who = Several(required=False)


@page
def index(request: HttpRequest, member: Member) -> HttpResponse:
    campaign = member.campaign
    alive = set(living(campaign).values_list("pk", flat=True))
    party = [
        {"character": one, "alive": one.pk in alive, "own": one.owner_id == member.pk}
        for one in campaign.characters.filter(retired=False)
    ]
    context = in_ranks(party)
    if member.is_referee:
        waiting = campaign.encounters.exclude(state=State.ENDED)
        context["encounters"] = sorted(waiting, key=lambda encounter: not encounter.running)
    return show(request, member, "printing/index.html", **context)


@page
def sheets(request: HttpRequest, member: Member) -> HttpResponse:
    rows = [row | layout.pack(row) for row in _chosen(request, member, Q(employer=None))]
    return _paper(request, member, "sheets", leaves=rows, most_weight=MOST_WEIGHT)


@page
def cards(request: HttpRequest, member: Member) -> HttpResponse:
    rows = _chosen(request, member, ~Q(employer=None))
    # Each player's cards come off the scissors together.
    rows.sort(key=lambda row: row["character"].employer_id or 0)
    return _paper(request, member, "cards", leaves=layout.card_leaves(rows))


@page
def party(request: HttpRequest, member: Member) -> HttpResponse:
    rows = _chosen(request, member, Q())
    return _paper(request, member, "party", leaves=layout.party_leaves(rows), heads=len(rows))


@page
def foes(request: HttpRequest, member: Member, encounter_id: int) -> HttpResponse:
    require_referee(member)
    campaign = member.campaign
    if not (encounter := campaign.encounters.filter(pk=encounter_id).first()):
        raise Missing("There is no such encounter.")
    drawn = GAMES[campaign.game].printed_foes(campaign, encounter)
    return _paper(request, member, "foes", encounter=encounter, **drawn)


def _chosen(request: HttpRequest, member: Member, usual: Q) -> list[Row]:
    """Those named in the address, or else the living who are `usual` for this paper."""
    campaign, form = member.campaign, WhomForm(request.GET)
    if not form.is_valid():
        raise Missing("There is no such character.")
    named = form.cleaned_data["who"]
    wanted = campaign.characters.filter(pk__in=named) if named else living(campaign).filter(usual)
    return GAMES[campaign.game].printed_rows(member, wanted.select_related("owner", "employer"))


def _paper(request: HttpRequest, member: Member, name: str, **context: Any) -> HttpResponse:
    return show(request, member, f"printing/{member.campaign.game}/{name}.html", **context)
