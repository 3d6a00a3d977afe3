"""Recruits into 9-stat sheets, and back. Weapons and spells are found in the library by name."""

from dataclasses import replace

from django.db.models import QuerySet

from campaigns.journal.action import Action
from campaigns.models import Member
from characters.models import Character, KnownSpell, NineStatSheet, Spell, Weapon
from characters.nine_stat.creation import Calling, as_gear, enrol
from characters.nine_stat.figures import WEAPON_FIGURES, WEAPON_KINDS
from characters.nine_stat.sheets import Sheet, load_sheets
from characters.nine_stat.shelves import shelf_for
from characters.nine_stat.spellbook import why_barred
from characters.rosters.arrivals import Arrival
from characters.rosters.clerks import Clerk
from characters.rosters.rows import recruit_of
from characters.services.belongings import new_item
from rules.nine_stat.creature import STATS
from rules.nine_stat.spells import attuned
from rules.rosters.reader import Roster
from rules.rosters.recruit import Recruit
from rules.rosters.things import Known, Thing
from rules.words import listed

EXAMPLE = """\
Name, Player, Class, Level, Stability, Vitality, Attunement, DEX, STR, CHA, INT, WIS, CON, Items
Wren, Ana, Scout, 2, 14, 12, 6, 16, 10, 12, 11, 13, 9, "dagger, rope"\
"""


def adapt(member: Member, roster: Roster) -> None:
    weapons = {one.name.casefold(): one for one in shelf_for(member, Weapon).reverse()}
    spells = _spells(member)
    for recruit in roster.recruits:
        recruit.things = [_armed(thing, weapons) for thing in recruit.things]
        plain = (t for t in recruit.things if t.gear.kind in WEAPON_KINDS and not t.figures)
        if names := [thing.gear.name for thing in plain]:
            recruit.warnings.append(f"Not in the library, so with the usual dice: {listed(names)}.")
        if lost := [one.name for one in recruit.spells if one.name.casefold() not in spells]:
            recruit.warnings.append(f"Spells not in the library are left out: {listed(lost)}.")
        once = {one.name.casefold(): one for one in recruit.spells}
        recruit.spells = [one for name, one in once.items() if name in spells]
        _check_spells(member, roster, recruit, spells)


def enlist(action: Action, arrivals: list[Arrival]) -> None:
    spells, items, in_hand, known = _spells(action.member), [], [], []
    for arrival in arrivals:
        recruit, character = arrival.recruit, arrival.character
        stats = {name: recruit.sheet[name] for name in STATS}
        calling = Calling(stats, recruit.class_name, level=recruit.level, rank=recruit.rank)
        enrol(action, calling, [character])
        action.write(character.nine_stat, **recruit.sheet)
        if not recruit.hp and not recruit.sheet["dead"]:
            action.write(character.nine_stat, alone_since=action.campaign.clock)
        for thing in recruit.things:
            items.append(item := new_item(character, thing.gear, **thing.figures))
            if thing.in_hand and thing.gear.kind in WEAPON_KINDS:
                in_hand.append((character, item))
        known += [
            KnownSpell(
                character=character, spell=spells[name.casefold()], copies=copies, spent=spent
            )
            for name, copies, spent in recruit.spells
        ]
    action.create(items)
    action.create(known)
    for character, item in in_hand:
        action.write(character.nine_stat, weapon_id=item.pk)


def describe(characters: QuerySet[Character]) -> dict[Character, Recruit]:
    return {sheet.character: _described(sheet) for sheet in load_sheets(characters)}


def _described(sheet: Sheet) -> Recruit:
    stats = sheet.character.nine_stat
    things = [
        Thing(item.gear, {name: getattr(item, name) for name in WEAPON_FIGURES}, held)
        if item.kind in WEAPON_KINDS
        else Thing(item.gear)
        for item in sheet.items
        for held in [item.pk == stats.weapon_id]
    ]
    fields = {name: getattr(stats, name) for name in (*STATS, "race", "shield", "position", "dead")}
    spells = [Known(known.spell.name, known.copies, known.spent) for known in sheet.spells]
    return replace(recruit_of(sheet.character, things, fields), spells=spells)


def _spells(member: Member) -> dict[str, Spell]:
    return {one.name.casefold(): one for one in shelf_for(member, Spell).reverse()}


def _armed(thing: Thing, weapons: dict[str, Weapon]) -> Thing:
    weapon = weapons.get(thing.called.casefold()) or weapons.get(thing.gear.name.casefold())
    if weapon is None or not thing.called:
        return thing
    gear, figures = as_gear(weapon)
    return replace(thing, gear=replace(gear, count=thing.gear.count), figures=figures)


def _check_spells(
    member: Member, roster: Roster, recruit: Recruit, spells: dict[str, Spell]
) -> None:
    """The rules that hold when a spell is learned or made active on a sheet."""
    learner = Character(name=recruit.name, class_name=recruit.class_name)
    learner.nine_stat = NineStatSheet(race=recruit.sheet["race"])
    chosen = [(spells[one.name.casefold()], one.copies) for one in recruit.spells]
    for spell, copies in chosen:
        if copies > 1 and not spell.multi_use:
            roster.object(recruit, "spells", f"{spell.name} can be active only once.")
        if (why := why_barred(learner, spell)) and member.is_referee:
            recruit.warnings.append(why)
        elif why:
            roster.object(recruit, "spells", f"{why} A referee can overrule this.")
    need, has = (
        attuned((spell.cost, copies) for spell, copies in chosen),
        recruit.sheet["attunement"],
    )
    if need > has:
        roster.object(recruit, "spells", f"those active would take {need} attunement of {has}.")


CLERK = Clerk(EXAMPLE, enlist, describe, adapt)
