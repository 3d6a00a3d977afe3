"""One row of a roster, and the part of reading it that is alike in both games."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from rules.encumbrance import COINS
from rules.errors import Unreadable
from rules.rosters import cells, limits
from rules.rosters.columns import column_of, key
from rules.rosters.rows import Row
from rules.rosters.things import ACTIVE, Known, Thing, read_things

RANKS = ("front", "middle", "rear")
SHARED = (
    *("name", "player", "employer", "class", "level", "xp", "hp", "max_hp", "armour", "shield"),
    *(*COINS, "coins", "items", "weapons", "share", "rank", "in_camp", "retired", "notes"),
)
# A score may have its bonus beside it: 16 (+2).
BONUS = r"\( ?[+-]?[0-9]{1,2} ?\)"
_SHARES = {"full": 100, "half": 50, "1/2": 50, "½": 50, "quarter": 25, "1/4": 25, "¼": 25}
_SUM = re.compile(r"([0-9][0-9,.'’ ]*?) ?([a-z]+)[,;+. ]*(?:and )?")


@dataclass
class Recruit:
    """`sheet` holds the game's own fields. An employer in the same roster has an `employer_row`."""

    row: int
    name: str
    player: str = ""
    employer: str = ""
    employer_row: int | None = None
    class_name: str = ""
    level: int = 1
    xp: int = 0
    hp: int = 0
    rank: int = 1
    share: int | None = None
    in_camp: bool = False
    retired: bool = False
    notes: str = ""
    purse: dict[str, int] = field(default_factory=dict)
    things: list[Thing] = field(default_factory=list)
    spells: list[Known] = field(default_factory=list)
    sheet: dict[str, Any] = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Layout:
    """One game's roster. `marks` are the columns that only it has.

    `figures` gives the numbers of a preview, with or without slot limits, and `shown` the headings
    of those that its table has room for. `written` lists a download's own columns.
    """

    title: str
    marks: tuple[str, ...]
    columns: tuple[str, ...]
    needs: Callable[[set[str]], str | None]
    read: Callable[[Row], Recruit]
    figures: Callable[[Recruit, bool], dict[str, Any]]
    shown: Mapping[str, str]
    written: tuple[str, ...]
    spell_words: tuple[str, str] = ACTIVE


def read_shared(row: Row) -> Recruit:
    if not row.text("name"):
        row.object("name", "there is no name.")
    if len(notes := row.text("notes")) > limits.NOTES:
        row.object("notes", f"notes are at most {limits.NOTES:,} characters.")
    return Recruit(
        row.number,
        row.name("name"),
        player=row.name("player"),
        employer=cells.line(row.text("employer")),
        xp=row.whole("xp", 0, limits.XP, "xp") or 0,
        rank=row.read("rank", _rank, 1),
        share=_share(row),
        in_camp=row.read("in_camp", cells.switch, False),
        retired=row.read("retired", cells.switch, False),
        notes=notes,
        purse=_purse(row),
        things=row.each("weapons", read_things) + row.each("items", read_things),
        warnings=row.warnings,
    )


def read_pool(row: Row, column: str) -> tuple[int | None, int | None]:
    """What is left and the most, from "4/6"; or only the first, from "4"."""

    def pool(text: str) -> tuple[int | None, int | None]:
        cells.require_no_date(text)
        left, slash, most = text.partition("/")
        top = cells.whole(most, 1, limits.HP, "hp") if slash else None
        return cells.whole(left, 0, limits.HP, "hp"), top

    return row.read(column, pool, (None, None))


def _rank(text: str) -> int:
    word = key(text).removesuffix("rank").replace("back", "rear")
    if word in RANKS:
        return RANKS.index(word) + 1
    try:
        return cells.whole(text, 1, len(RANKS))
    except Unreadable:
        raise Unreadable(f"{cells.quoted(text)} is not a rank: front, middle or rear.") from None


def _share(row: Row) -> int | None:
    typed = cells.line(row.text("share")).lower().removesuffix(" share")
    if typed in _SHARES:
        return _SHARES[typed]
    if typed in ("1", "2"):
        row.warnings.append(f"A share is in percent, so this is {typed}%. A full one is 100.")
    return row.whole("share", 0, limits.SHARE, "%")


def _purse(row: Row) -> dict[str, int]:
    purse = dict.fromkeys(COINS, 0)
    for column in (*COINS, "coins"):
        for coin, count in row.each(column, lambda text: _coins(text, column)):  # noqa: B023
            purse[coin] += count
            if purse[coin] > limits.COINS:
                row.object(column, f"a purse holds at most {limits.COINS:,} of each coin.")
    return purse


def _coins(text: str, column: str) -> list[tuple[str, int]]:
    """A bare number is of the column's own coin, or else gold: "35" or "35 gp, 4 sp"."""
    typed = cells.line(text).lower()
    if len(typed) <= 2 * limits.NAME and not _SUM.sub("", typed):
        sums = [(column_of(coin) or "", count) for count, coin in _SUM.findall(typed)]
        if all(coin in COINS for coin, _ in sums):
            return [(coin, cells.whole(count, 0, limits.COINS)) for coin, count in sums]
    return [(column if column in COINS else "gp", cells.whole(text, 0, limits.COINS))]
