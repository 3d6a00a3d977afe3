"""The Armour and Shield columns, which name gear in fewer words than a list of items does."""

import re

from rules.catalogue import CATALOGUE, read_gear
from rules.encumbrance import Gear, Kind
from rules.errors import Unreadable
from rules.rosters import cells
from rules.rosters.columns import key
from rules.rosters.rows import Row
from rules.rosters.things import Thing

SHIELD = CATALOGUE["Shield"]
_SUITS = {1: CATALOGUE["Leather armour"], 2: CATALOGUE["Plate mail"]}
_CATEGORIES = {
    **dict.fromkeys(["", "0", "no", "none", "unarmoured", "unarmored"], 0),
    **dict.fromkeys(["noarmour", "noarmor", "robe", "robes", "clothes", "clothing"], 0),
    **dict.fromkeys(["1", "light"], 1),
    **dict.fromkeys(["2", "heavy"], 2),
}


def suit(category: int) -> list[Gear]:
    """The plainest armour of that AC."""
    return [_SUITS[category]] if category else []


def read_armour(text: str) -> list[Gear]:
    """Read "heavy", "chain mail" or "plate + shield"."""
    called, shields = re.subn(
        r"(?i)(?:[,+&/]|\band|\bwith|^) ?(?:a )?shield$", "", cells.name(text)
    )
    if key(called) in _CATEGORIES and not re.match(r"[-−]", called):
        return suit(_CATEGORIES[key(called)]) + [SHIELD] * shields
    if key(called) and (gear := read_gear(called.rstrip(". "))).kind is Kind.ARMOUR:
        return [gear] + [SHIELD] * shields
    raise Unreadable(
        f"{cells.quoted(text)} could be any armour. Write none, light or heavy, or leather, chain "
        "or plate. A printed armour class goes in a column headed AC."
    )


def has_shield(row: Row, worn: list[Gear]) -> bool:
    return row.read("shield", cells.switch, False) or SHIELD in worn


def with_worn(things: list[Thing], worn: list[Gear]) -> list[Thing]:
    """What is both in its own column and among the items is there once."""

    def is_listed(gear: Gear) -> bool:
        if gear.kind is Kind.ARMOUR:
            return any((t.gear.kind, t.gear.armour) == (gear.kind, gear.armour) for t in things)
        return any(gear.name.lower() in thing.gear.name.lower() for thing in things)

    return [Thing(gear) for gear in dict.fromkeys(worn) if not is_listed(gear)] + things
