"""Lists of gear and spells in one cell: `sword, torches (4), "Old, odd key" [treasure, weight 2]`.

A name in quotation marks is taken letter for letter. Square brackets hold what the name cannot say.
"""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from rules.catalogue import MOST_OF_ONE, carried_as, read_gear
from rules.encumbrance import COINS, Gear, Kind
from rules.errors import Unreadable
from rules.formula import read_formula
from rules.loot.hoard import MOST_VALUE
from rules.rosters import cells, limits
from rules.three_stat.conversion import points

MOST_ARMOUR = 9
MOST_BONUS = 30
MOST_COPIES = 9999
# What each game calls the copies of a spell that are ready, and those that are used.
ACTIVE, MEMORISED = ("active", "spent"), ("memorised", "cast")
_QUOTED = r'"(?:[^"]|"")*+"'
# A separator counts unless it is in quotes or brackets, or between thousands.
_ENTRY = re.compile(
    rf"[ ]*+(?:{_QUOTED})?(?:\([^()]*+\)|\[[^\[\]]*+\]|(?<=[0-9]),(?=[0-9]{{3}}\b)|[^,;\n])*+"
)
_LITERAL = re.compile(rf"({_QUOTED})(?: \(([0-9]{{1,9}})\))?")


@dataclass(frozen=True)
class Thing:
    """`figures` are a 9-stat weapon's. A library may supply them, by what it was `called`."""

    gear: Gear
    figures: Mapping[str, Any] = field(default_factory=dict)
    in_hand: bool = False
    called: str = ""

    def __str__(self) -> str:
        gear = self.gear
        return f"{gear.name} ({gear.count})" if gear.count > 1 or gear.bundle > 1 else gear.name


class Known(NamedTuple):
    """A spell, how many times it is active, and how many of its uses are spent."""

    name: str
    copies: int = 0
    spent: int = 0


def _number(least: int, most: int) -> Callable[[str], int]:
    return lambda text: cells.whole(text, least, most)


def _dice(text: str) -> str:
    read_formula(cells.name(text))
    return text


def _potency(text: str) -> str:
    if text:
        points(cells.name(text))
    return text


_OF_GEAR: dict[str, tuple[str, Callable[[str], Any]]] = {
    "bundle": ("bundle", _number(1, MOST_OF_ONE)),
    "ac": ("armour", _number(0, MOST_ARMOUR)),
    "weight": ("weight", _number(0, MOST_OF_ONE)),
    "value": ("value", _number(0, MOST_VALUE)),
    "potency": ("potency", _potency),
}
_OF_WEAPON: dict[str, tuple[str, Callable[[str], Any]]] = {
    "dex": ("dex_bonus", _number(-MOST_BONUS, MOST_BONUS)),
    "str": ("str_bonus", _number(-MOST_BONUS, MOST_BONUS)),
    **{word: (word, _dice) for word in ("success", "failure", "parry")},
}


def read_things(text: str) -> list[Thing]:
    return [_thing(*_parts(entry)) for entry in _entries(text)]


def read_spells(
    text: str, words: tuple[str, str] = ACTIVE, most: int = limits.ITEMS
) -> list[Known]:
    spells = []
    for called, details in map(_parts, _entries(text, most)):
        spelt = (one.lower().replace("memorized", "memorised") for one in details)
        given = {word: figure for word, _, figure in (one.partition(" ") for one in spelt)}
        if given.keys() - set(words):
            takes = ", ".join(f"{word} 1" for word in words)
            raise Unreadable(f"After {cells.quoted(called)}, brackets take “{takes}”.")
        counts = (cells.whole(given.get(w, "0") or "1", 0, MOST_COPIES) for w in words)
        literal = re.fullmatch(_QUOTED, called)
        spells.append(Known(cells.name(_unquoted(called) if literal else called), *counts))
    return spells


def write_thing(thing: Thing) -> str:
    """As briefly as will be read back the same."""
    gear = thing.gear
    more = [f"{w} {thing.figures[f]}" for w, (f, _) in _OF_WEAPON.items() if f in thing.figures]
    more += ["light"] * bool(thing.figures.get("light")) + ["in hand"] * thing.in_hand
    figures = [f"{word} {getattr(gear, name)}".strip() for word, (name, _) in _OF_GEAR.items()]
    usual = ("bundle 1", "ac 0", "weight 0", "value 0", "potency")
    unusual = [one for one in figures if one not in usual]
    literal = _quote(gear.name) + str(thing).removeprefix(gear.name)
    # A stray bracket or quotation mark could pair up with one in the next thing's name.
    plain = [] if re.search(r'["()\[\]]', gear.name) else [str(thing)]
    for called in (*plain, literal):
        for details in (more, [gear.kind, *unusual, *more]):
            written = _with(called, details)
            with suppress(Unreadable):
                if not cells.is_blank(written) and [t.gear for t in read_things(written)] == [gear]:
                    return written
    return _with(literal, [gear.kind, *figures, *more])


def write_spell(known: Known, words: tuple[str, str] = ACTIVE) -> str:
    plain = not cells.is_blank(known.name) and not re.search(r'[,;"()\[\]]', known.name)
    counts = zip(words, (known.copies, known.spent), strict=True)
    details = [f"{word} {count}" for word, count in counts if count]
    return _with(known.name if plain else _quote(known.name), details)


def _entries(text: str, most: int = limits.ITEMS) -> Iterator[str]:
    entries = [entry for found in _ENTRY.findall(text) if (entry := cells.line(found))]
    if len(entries) > most:
        raise Unreadable(f"A sheet lists at most {most} things.")
    return (entry for entry in entries if not cells.is_blank(entry))


def _parts(entry: str) -> tuple[str, list[str]]:
    called, bracket, details = entry.removesuffix("]").rpartition("[")
    if not (entry.endswith("]") and bracket and called):
        return entry, []
    return called.strip(), [one.strip() for one in details.split(",") if one.strip()]


def _thing(called: str, details: list[str]) -> Thing:
    literal = _LITERAL.fullmatch(called)
    if literal and (name := cells.name(_unquoted(literal[1]))):
        gear = Gear(name, count=cells.whole(literal[2] or "1", 1, MOST_OF_ONE))
    else:
        gear = _usual(called)
    exact = literal or set(details) - {"in hand"}
    thing = Thing(gear, called="" if exact else called)
    for detail in details:
        thing = _detailed(thing, detail)
    return thing


def _usual(called: str) -> Gear:
    if re.fullmatch(rf"[0-9][0-9,. ]*({'|'.join(COINS)}|gold|coins)", called.lower()):
        raise Unreadable(f"{cells.quoted(called)} is not gear. Coins have columns of their own.")
    if len(called) > 2 * limits.NAME:
        cells.name(called)
    try:
        gear = read_gear(re.sub(r"^([0-9]+)[x×] ", r"\1 ", called))
    except Unreadable as why:
        raise Unreadable(f"{cells.quoted(called)}: {why}") from None
    cells.name(gear.name)
    return gear


def _detailed(thing: Thing, detail: str) -> Thing:
    word, _, figure = detail.partition(" ")
    word, whole = word.lower(), detail.lower()
    if whole in list(Kind):
        return replace(thing, gear=carried_as(thing.gear, Kind(whole)))
    if whole == "in hand":
        return replace(thing, in_hand=True)
    if whole == "light":
        return replace(thing, figures={**thing.figures, "light": True})
    if word in _OF_GEAR:
        name, count = _OF_GEAR[word]
        changed: dict[str, Any] = {name: count(figure)}
        return replace(thing, gear=replace(thing.gear, **changed))
    if word in _OF_WEAPON:
        name, read = _OF_WEAPON[word]
        return replace(thing, figures={**thing.figures, name: read(figure)})
    raise Unreadable(
        f"{cells.quoted(detail)} after {thing.gear.name} is not a figure, as “melee” and "
        "“weight 10” are. To make it part of the name, use round brackets."
    )


def _with(called: str, details: list[str]) -> str:
    return f"{called} [{', '.join(details)}]" if details else called


def _quote(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def _unquoted(text: str) -> str:
    return text[1:-1].replace('""', '"')
