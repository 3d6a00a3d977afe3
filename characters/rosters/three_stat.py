"""Recruits into 3-stat sheets, and back. Spells are found among the campaign's by name."""

from collections import Counter
from dataclasses import replace

from django.db.models import QuerySet

from campaigns.journal.action import Action
from campaigns.models import Member
from characters.models import BookSpell, Character
from characters.rosters.arrivals import Arrival
from characters.rosters.clerks import Clerk
from characters.rosters.rows import recruit_of
from characters.services.belongings import new_item
from characters.three_stat.creation import Calling, enrol
from characters.three_stat.grimoire import grimoire, rely_on
from characters.three_stat.sheets import load_sheets
from characters.three_stat.spellbook import all_books
from rules.rosters.reader import Roster
from rules.rosters.recruit import Recruit
from rules.rosters.things import Known, Thing
from rules.rosters.three_stat import FIELDS
from rules.three_stat.classes import Class, Column
from rules.three_stat.creation import Scores
from rules.three_stat.spells import School, Spell, school_of, spell_slots
from rules.words import listed

EXAMPLE = """\
Name, Player, Class, Level, PHY, MEN, SPR, Armour, Gold, Employer, Items
Galadan, Ana, Fighter, 4, 3, 1, 2, heavy, 120, , "sword, torches (6)"
Jory, , Normal Human, 0, 1, 2, 3, none, 2, Galadan, lantern"""


def adapt(member: Member, roster: Roster) -> None:
    spells = grimoire(member.campaign)
    for recruit in roster.recruits:
        book = _book(recruit, spells)
        found = {known.name.casefold() for known in book.values()}
        if lost := [one.name for one in recruit.spells if one.name.casefold() not in found]:
            recruit.warnings.append(f"Spells not in the campaign are left out: {listed(lost)}.")
        recruit.spells = list(book.values())
        for why in _objections(recruit, [(spells[slug], one) for slug, one in book.items()]):
            if member.is_referee:
                recruit.warnings.append(why)
            else:
                roster.object(recruit, "spells", f"{why} A referee can overrule this.")


def enlist(action: Action, arrivals: list[Arrival]) -> None:
    spells, items, known = grimoire(action.campaign), [], []
    for arrival in arrivals:
        recruit, character, sheet = arrival.recruit, arrival.character, arrival.recruit.sheet
        of_class = Class(recruit.class_name, Column(sheet["column"]))
        scores = Scores(*(sheet[score] for score in Scores._fields))
        enrol(action, Calling(of_class, recruit.level, rank=recruit.rank), [(character, scores)])
        action.write(character.three_stat, **sheet)
        items += [new_item(character, thing.gear) for thing in recruit.things]
        known += [
            BookSpell(character=character, slug=slug, memorised=one.copies, cast=one.spent)
            for slug, one in _book(recruit, spells).items()
        ]
    for slug in {one.slug for one in known}:
        rely_on(action, slug)
    action.create(items)
    action.create(known)


def describe(characters: QuerySet[Character]) -> dict[Character, Recruit]:
    fields, sheets = (*Scores._fields, "column", *FIELDS), load_sheets(characters)
    party = [sheet.character for sheet in sheets]
    book_of = all_books(party[0].campaign) if party else {}
    return {
        one: replace(
            recruit_of(
                one,
                [Thing(item.gear) for item in sheet.items],
                {name: getattr(one.three_stat, name) for name in fields},
            ),
            spells=[
                Known(spell.name, row.memorised, row.cast) for row, spell in book_of.get(one.pk, [])
            ],
        )
        for one, sheet in zip(party, sheets, strict=True)
    }


def _school(recruit: Recruit) -> School | None:
    return school_of(recruit.class_name, Column(recruit.sheet["column"]))


def _book(recruit: Recruit, spells: dict[str, Spell]) -> dict[str, Known]:
    """By slug. Of two with one name, as Light is on both lists, their own list's is meant."""
    book: dict[str, Known] = {}
    school = _school(recruit)
    for known in recruit.spells:
        named = [
            slug for slug, one in spells.items() if one.name.casefold() == known.name.casefold()
        ]
        if named:
            book.setdefault(min(named, key=lambda slug: spells[slug].school != school), known)
    return book


def _objections(recruit: Recruit, book: list[tuple[Spell, Known]]) -> list[str]:
    """The rules that hold when a spell is inscribed or memorised on a sheet."""
    foreign = sorted({spell.school for spell, _ in book if spell.school != _school(recruit)})
    column = Column(recruit.sheet["column"])
    slots = Counter(dict(enumerate(spell_slots(recruit.class_name, column, recruit.level), 1)))
    filled = Counter(spell.level for spell, known in book for _ in range(known.copies))
    return [
        *(f"{recruit.name} does not cast {school} spells." for school in foreign),
        *(
            f"{recruit.name} has too few slots of level {level}."
            for level in sorted(filled - slots)
        ),
    ]


CLERK = Clerk(EXAMPLE, enlist, describe, adapt)
