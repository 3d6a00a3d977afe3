from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse

from campaigns.fields import read_delta, read_form
from campaigns.journal.action import Actor
from campaigns.live.shared import shared
from campaigns.models import Member
from campaigns.web import Outcome, acts, page
from characters import pages
from characters.display import Row
from characters.forms import ItemForm
from characters.models import Character, Weapon
from characters.nine_stat import creation, display, editing, forms, spellbook
from characters.nine_stat.sheets import load_sheets, party_sheets
from characters.nine_stat.shelves import library, shelf_for
from characters.services import belongings
from rules.nine_stat.creature import STATS

MOST_COPIES = 99


def _rows(member: Member, characters: QuerySet[Character]) -> list[Row]:
    return display.rows(member, load_sheets(characters))


@page
def party(request: HttpRequest, member: Member) -> HttpResponse:
    rows = display.rows(member, shared(party_sheets, member.campaign))
    return pages.party(request, member, rows, **display.calls(member, rows), **library(member))


@page
def sheet(request: HttpRequest, member: Member, character_id: int) -> HttpResponse:
    more = library(member) | display.calls(member)
    return pages.sheet(request, member, _rows, character_id, None, **more)


@page
def new_character(request: HttpRequest, member: Member) -> HttpResponse:
    return pages.new_character(request, member, stats=STATS, **library(member))


@page
def new_followers(request: HttpRequest, member: Member) -> HttpResponse:
    return pages.new_henchmen(request, member, stats=STATS, **library(member))


@acts
def add_item(request: HttpRequest, actor: Actor, character_id: int) -> Outcome:
    """A name from the library of weapons brings that weapon's figures."""
    given = read_form(ItemForm, request.POST)
    typed = request.POST["gear"].strip().casefold()
    weapons = shelf_for(actor.member, Weapon)
    weapon = next((one for one in weapons if one.name.casefold() == typed), None)
    gear, figures = creation.as_gear(weapon) if weapon else (given["gear"], {})
    return belongings.add_item(
        actor, character_id=character_id, gear=gear, kind=given["kind"], **figures
    )


@acts
def wield(request: HttpRequest, actor: Actor, character_id: int) -> Outcome:
    item_id = read_form(forms.ChoiceForm, request.POST)["value"]
    return editing.wield(actor, character_id=character_id, item_id=item_id)


@acts
def learn(request: HttpRequest, actor: Actor, character_id: int) -> Outcome:
    given = read_form(forms.LearnForm, request.POST)
    return spellbook.learn(
        actor, character_id=character_id, spell_id=given["value"], activate=given["activate"]
    )


@acts
def attune(request: HttpRequest, actor: Actor, known_id: int) -> Outcome:
    by = read_delta(request.POST, "Copies", MOST_COPIES)
    return spellbook.attune(actor, known_id=known_id, by=by)
