from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse

from campaigns.fields import controls
from campaigns.journal import reading
from campaigns.live.shared import shared
from campaigns.models import Entry, Member
from campaigns.web import page
from characters import pages
from characters.display import Row
from characters.models import Character, Rank, ThreeStatSpell
from characters.three_stat import display
from characters.three_stat.forms import SPELL_FIELDS
from characters.three_stat.grimoire import grimoire
from characters.three_stat.sheets import load_sheets, party_sheets
from characters.three_stat.spellbook import school_for
from rules.clock import day_and_hour
from rules.three_stat.classes import CLASSES, Column
from rules.three_stat.classic_spells import CLASSIC_SPELLS
from rules.three_stat.creation import ARRAYS
from rules.three_stat.kits import KITS, usual_rank
from rules.three_stat.spells import TOP_SPELL_LEVEL, School

_CHOICES = {
    "classes": list(CLASSES),
    "columns": list(Column),
    "arrays": ARRAYS,
    "kits": {kit: ", ".join(gear.name.lower() for gear in KITS[kit]) for kit in KITS},
    "kit_ranks": {kit: Rank(usual_rank(kit)).name.title() for kit in KITS},
    "first_levels": {name: known.first_level for name, known in CLASSES.items()},
}


def _rows(member: Member, characters: QuerySet[Character]) -> list[Row]:
    return display.rows(member, load_sheets(characters))


@page
def party(request: HttpRequest, member: Member) -> HttpResponse:
    return pages.party(request, member, display.rows(member, shared(party_sheets, member.campaign)))


def sheet(request: HttpRequest, member: Member, character_id: int, **more: Any) -> HttpResponse:
    """`combat` serves this, since casting from a sheet needs the foes."""
    return pages.sheet(
        request, member, _rows, character_id, display.sheet_extras, **_CHOICES, **more
    )


@page
def new_character(request: HttpRequest, member: Member) -> HttpResponse:
    return pages.new_character(request, member, **_CHOICES)


@page
def new_henchmen(request: HttpRequest, member: Member) -> HttpResponse:
    return pages.new_henchmen(request, member, **_CHOICES)


@page
def retainers(request: HttpRequest, member: Member) -> HttpResponse:
    everyone = _rows(member, member.campaign.characters.select_related("owner").order_by("id"))
    alive = [row for row in everyone if row["character"].hp and not row["character"].retired]
    retinues = []
    for leader in everyone:
        if led := [row for row in alive if row["character"].employer_id == leader["character"].pk]:
            wages = sum(row["character"].three_stat.wage for row in led)
            retinues.append(
                {"leader": leader, "led": led, "wages": wages, "gone": leader not in alive}
            )
    dead = [row for row in everyone if not row["character"].hp]
    for row in dead:
        died_at = row["character"].three_stat.died_at
        row["died"] = "" if died_at is None else day_and_hour(died_at)
    dead.sort(key=lambda row: -(row["character"].three_stat.died_at or 0))
    heirs = [row["character"] for row in alive if row["mine"]]
    entries = reading.latest(member)
    return pages.show_game(
        request, member, "retainers", retinues=retinues, heirs=heirs, dead=dead, entries=entries
    )


@page
def spells(request: HttpRequest, member: Member) -> HttpResponse:
    known, opened = grimoire(member.campaign), request.GET.get("open")
    listed: list[Row] = [
        {
            "slug": slug,
            "spell": spell,
            "summary": spell.summary(),
            "own": slug not in CLASSIC_SPELLS,
            "changed": CLASSIC_SPELLS.get(slug, spell) != spell,
            "controls": member.is_referee and slug == opened and controls(SPELL_FIELDS, spell, {}),
        }
        for slug, spell in sorted(known.items(), key=lambda pair: (pair[1].level, pair[1].name))
    ]
    own = member.characters.filter(retired=False, hp__gt=0).select_related("three_stat")
    theirs = {school_for(one) for one in own}
    lists = [
        (school, [one for one in listed if one["spell"].school == school])
        for school in sorted(School, key=lambda school: school not in theirs)
    ]
    levels = range(1, TOP_SPELL_LEVEL + 1)
    return pages.show_game(request, member, "spells", lists=lists, levels=levels)


def to_new_spell(entry: Entry) -> str:
    slug = ThreeStatSpell.everything.get(pk=entry.created(ThreeStatSpell) or 0).slug
    return f"{entry.campaign.get_absolute_url()}spells/?open={slug}#{slug}"
