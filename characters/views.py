"""What works alike in every game: the roster, belongings and the journal page."""

from django.http import HttpRequest, HttpResponse

from campaigns.errors import Missing, Refusal
from campaigns.fields import read_delta, read_form
from campaigns.journal import reading
from campaigns.journal.action import Actor
from campaigns.models import Member
from campaigns.web import Outcome, acts, page, show
from characters import forms, limits
from characters.models import Character
from characters.services import belongings, party
from rules.catalogue import MOST_OF_ONE


@page
def journal(request: HttpRequest, member: Member) -> HttpResponse:
    try:
        asked = read_form(forms.JournalForm, request.GET)
    except Refusal:
        raise Missing("There is no such page of the journal.") from None
    # The deleted are listed too: their entries are where to undo it.
    everyone = list(Character.everything.filter(campaign=member.campaign).order_by("name"))
    about = next((one for one in everyone if one.pk == asked["character"]), None)
    if asked["character"] and about is None:
        raise Missing("There is no such character.")
    entries = reading.search(member, reading.PAGE + 1, before=asked["before"], about=about)
    return show(
        request,
        member,
        "characters/journal.html",
        entries=entries[: reading.PAGE],
        older=entries[-2].number if len(entries) > reading.PAGE else None,
        paged=bool(asked["before"]),
        everyone=everyone,
        about=about,
    )


@acts
def owner(request: HttpRequest, actor: Actor, character_id: int) -> Outcome:
    member_id = read_form(forms.OwnerForm, request.POST)["value"]
    return party.reassign(actor, character_id=character_id, member_id=member_id)


@acts
def employer(request: HttpRequest, actor: Actor, character_id: int) -> Outcome:
    employer_id = read_form(forms.EmployerForm, request.POST)["value"]
    return party.set_employer(actor, character_id=character_id, employer_id=employer_id)


@acts
def rank(request: HttpRequest, actor: Actor, character_id: int) -> Outcome:
    chosen = read_form(forms.RankForm, request.POST)["value"]
    return party.set_rank(actor, character_id=character_id, rank=chosen)


@acts
def coins(
    request: HttpRequest, actor: Actor, character_id: int = 0, carrier_id: int = 0
) -> Outcome:
    coin = read_form(forms.CoinForm, request.POST)["field"]
    by = read_delta(request.POST, coin, limits.COINS)
    key = f"k{carrier_id}" if carrier_id else f"c{character_id}"
    return belongings.change_coins(actor, key=key, coin=coin, by=by)


@acts
def count_item(request: HttpRequest, actor: Actor, item_id: int) -> Outcome:
    by = read_delta(request.POST, "Count", MOST_OF_ONE)
    return belongings.count_item(actor, item_id=item_id, by=by)
