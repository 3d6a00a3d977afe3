"""XP for monsters and treasure, and the levels that it buys. The figures are B/X's."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from rules.three_stat.classes import Column
from rules.three_stat.conversion import hit_dice

_HUNDREDS = {
    "Cleric": (0, 15, 30, 60, 120, 250, 500, 1000, 2000, 3000, 4000, 5000, 6000, 7000),
    "Fighter": (0, 20, 40, 80, 160, 320, 640, 1200, 2400, 3600, 4800, 6000, 7200, 8400),
    "Magic-User": (0, 25, 50, 100, 200, 400, 800, 1500, 3000, 4500, 6000, 7500, 9000, 10500),
    "Thief": (0, 12, 24, 48, 96, 200, 400, 800, 1600, 2800, 4000, 5200, 6400, 7600),
    "Dwarf": (0, 22, 44, 88, 170, 350, 700, 1400, 2700, 4000, 5300, 6600),
    "Elf": (0, 40, 80, 160, 320, 640, 1200, 2500, 4000, 6000),
    "Halfling": (0, 20, 40, 80, 160, 320, 640, 1200),
}
# From this many HD (a half for a plus): the base, and the bonus for each asterisk.
_BY_HD = (
    *((0, 5, 1), (1, 10, 3), (1.5, 15, 4), (2, 20, 5), (2.5, 25, 10), (3, 35, 15), (3.5, 50, 25)),
    *((4, 75, 50), (4.5, 125, 75), (5, 175, 125), (5.5, 225, 175), (6, 275, 225), (6.5, 350, 300)),
    *((7, 450, 400), (8, 650, 550), (9, 900, 700), (11, 1100, 800), (13, 1350, 950)),
    *((17, 2000, 1150), (21, 2500, 2000)),
)
_TOP_HD, _PER_HD_OVER = 21, 250
_UNDER_ONE = re.compile(
    r"[½¼⅓¾]|[1-3]/[2-8](?![0-9/])|0|1 ?[-−–] ?[1-3](?![0-9])|[0-9d+\-−– ]{1,12}hp", re.IGNORECASE
)


def monster_xp(printed_hd: str) -> int:
    """ "2**" is 2 HD with two special abilities; "1-1", "½" and "1 hp" are under 1 HD."""
    text, whole = printed_hd.strip(), hit_dice(printed_hd)
    plus = 0.5 if re.match(r"[0-9]+\** ?\+ ?[0-9]", text) else 0
    rating = 0 if whole == 1 and _UNDER_ONE.match(text) else whole + plus
    _, base, bonus = next(row for row in reversed(_BY_HD) if rating >= row[0])
    over = max(0, whole - _TOP_HD) * _PER_HD_OVER
    return base + over + text.count("*") * (bonus + over)


@dataclass(frozen=True)
class Career:
    class_name: str
    column: Column
    level: int
    xp: int
    modifier: int = 0
    retainer: bool = False

    def needs(self, level: int) -> int | None:
        """None past the class's top level. A custom class climbs as its CB column does."""
        ladder = _HUNDREDS.get(self.class_name, _HUNDREDS[self.column])
        return ladder[level - 1] * 100 if 1 <= level <= len(ladder) else None

    @property
    def next_level_at(self) -> int | None:
        return self.needs(self.level + 1) if self.level else None


@dataclass(frozen=True)
class Gain:
    """`lost` is what the limit of one level an award cut off."""

    earned: int
    xp: int
    level: int
    lost: int = 0


def award(total: int, survivors: Sequence[Career]) -> list[Gain]:
    """An even split, of which a retainer keeps half."""
    return [_gain(career, total // len(survivors)) for career in survivors]


def _gain(career: Career, split: int) -> Gain:
    earned = split * (100 + career.modifier) // (200 if career.retainer else 100)
    # Someone made at level 4 with no XP typed has at least what level 4 takes.
    start = max(career.xp, career.needs(career.level) or 0)
    xp, next_at = start + earned, career.next_level_at
    if next_at is None or xp < next_at:
        return Gain(earned, xp, career.level)
    after_next = career.needs(career.level + 2)
    kept = xp if after_next is None else max(start, min(xp, after_next - 1))
    return Gain(earned, kept, career.level + 1, lost=xp - kept)
