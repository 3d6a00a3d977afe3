from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse

from campaigns.models import Member
from campaigns.web import page
from characters import pages
from characters.display import Row
from characters.models import Character
from characters.three_stat import display
from characters.three_stat.sheets import load_sheets
from rules.three_stat.classes import CLASSES, Column
from rules.three_stat.creation import ARRAYS
from rules.three_stat.kits import KITS

_CHOICES = {
    "classes": list(CLASSES),
    "columns": list(Column),
    "arrays": ARRAYS,
    "kits": {kit: ", ".join(gear.name.lower() for gear in KITS[kit]) for kit in KITS},
}


def _rows(member: Member, characters: QuerySet[Character]) -> list[Row]:
    return display.rows(member, load_sheets(characters))


@page
def party(request: HttpRequest, member: Member) -> HttpResponse:
    return pages.party(request, member, _rows)


@page
def sheet(request: HttpRequest, member: Member, character_id: int) -> HttpResponse:
    return pages.sheet(request, member, _rows, character_id, **_CHOICES)


@page
def new_character(request: HttpRequest, member: Member) -> HttpResponse:
    return pages.new_character(request, member, **_CHOICES)


@page
def new_henchmen(request: HttpRequest, member: Member) -> HttpResponse:
    return pages.new_henchmen(request, member, **_CHOICES)
