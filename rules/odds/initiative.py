"""The odds of going first."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from math import prod

from rules.odds.chances import CERTAIN, NEVER, Chances, chance_that, over_faces
from rules.three_stat.initiative import Side, roll_initiative, roll_sides


def sides_odds() -> Chances[Side]:
    """Who opens a 3-stat round."""
    return over_faces(2, 6, lambda dice: roll_sides(dice).phases[0])


@cache
def die_odds() -> Chances[int]:
    """A 3-stat combatant's own initiative."""
    return over_faces(1, 6, lambda dice: roll_initiative(dice, ""))


def ahead_of(party: Sequence[Chances[int]], groups: Sequence[Chances[int]]) -> list[Fraction]:
    """That each character acts before every group. In both games a tie goes to the character."""

    @cache
    def leads(total: int) -> Fraction:
        return prod((chance_that(one, lambda t: t <= total) for one in groups), start=CERTAIN)

    return [sum((chance * leads(total) for total, chance in one.items()), NEVER) for one in party]
