"""Forecasting a fight, and scaling it, within a bound on work."""

from collections.abc import Iterable
from dataclasses import replace
from typing import cast

import numpy as np

from rules.forecast.battle import Battle
from rules.forecast.fight import Combatant, Fight, Figures, Group
from rules.forecast.order import steps_of
from rules.forecast.outlook import Forecast
from rules.forecast.report import report
from rules.odds.chances import OutOfReach

FIGHTS = 10_000
FIGHTS_PER_COUNT = 2_000
MOST_ROUNDS = 50
MOST_COMBATANTS = 1_000
MOST_COUNTS = 9
MOST_IN_GROUP = 300
# A step is one attack, or a group's turn beginning. The first bounds rounds, the second fights.
MOST_STEPS_IN_A_FIGHT = 10_000
MOST_STEPS = 40_000_000
# Fights times combatants, which bounds memory.
MOST_CELLS = 1_000_000
_SCALES = (1 / 4, 1 / 2, 3 / 4, 1, 5 / 4, 3 / 2, 2)


def forecast(fight: Fight[Figures], *, seed: int = 0, fights: int = FIGHTS) -> Forecast:
    """A huge encounter gets fewer fights, and the result says how many."""
    fights, rounds = bounds(fight, fights)
    absent = np.zeros((fights, len(fight.everyone) - len(fight.party)), bool)
    return report(fight, Battle(fight, absent, seed).play(rounds), rounds)


def scale(
    fight: Fight[Figures],
    group_key: str,
    *,
    counts: Iterable[int] | None = None,
    seed: int = 0,
    fights: int = FIGHTS_PER_COUNT,
) -> dict[int, Forecast]:
    """Forecasts by the number standing in one group. All of them share one bound on work.

    The last of the group are taken away first, and those who are added come unhurt.
    """
    number = next((n for n, g in enumerate(fight.groups) if g.key == group_key and g.members), None)
    if number is None:
        raise OutOfReach("That group is not in this fight.")
    group = fight.groups[number]
    tried = sorted(set(counts_around(group.standing) if counts is None else counts))
    if not (0 < len(tried) <= MOST_COUNTS and 0 <= tried[0] <= tried[-1] <= MOST_IN_GROUP):
        raise OutOfReach(f"Try 1 to {MOST_COUNTS} numbers of foes, from 0 to {MOST_IN_GROUP}.")
    groups = [_grown(one, tried[-1]) if one is group else one for one in fight.groups]
    largest = replace(fight, groups=tuple(groups))
    total, rounds = bounds(largest, fights * len(tried))
    each = total // len(tried)

    first = sum(len(one.members) for one in groups[:number])
    standing = [at for at, one in enumerate(groups[number].members, first) if one.standing]
    absent = np.zeros((len(tried), len(largest.everyone) - len(fight.party)), bool)
    for row, count in zip(absent, tried, strict=True):
        row[standing[count:]] = True
    played = Battle(largest, absent.repeat(each, axis=0), seed).play(rounds)
    return {
        count: report(fight, played[at * each : (at + 1) * each], rounds)
        for at, count in enumerate(tried)
    }


def counts_around(count: int) -> list[int]:
    """From a quarter to double, or the smallest few."""
    counts = range(1, 7) if count <= 3 else (round(count * by) for by in _SCALES)
    return sorted({min(one, MOST_IN_GROUP) for one in counts})


def bounds(fight: Fight[Figures], fights: int = FIGHTS) -> tuple[int, int]:
    """How many of the fights wanted can be played, and for how many rounds at most."""
    if fights < 1:
        raise OutOfReach("A forecast needs at least one fight.")
    if not (fight.party and any(group.members for group in fight.groups)):
        raise OutOfReach("A forecast needs both a party and foes.")
    if (combatants := len(fight.everyone)) > MOST_COMBATANTS:
        raise OutOfReach(f"A forecast takes at most {MOST_COMBATANTS:,} combatants.")
    steps = max(1, len(steps_of(fight)))
    rounds = min(MOST_ROUNDS, MOST_STEPS_IN_A_FIGHT // steps)
    return min(fights, MOST_STEPS // (steps * rounds), MOST_CELLS // combatants), rounds


def _grown(group: Group[Figures], count: int) -> Group[Figures]:
    model = next((one for one in group.members if one.standing), group.members[0])
    unhurt = cast(Figures, model.figures.unhurt())
    added = (
        Combatant(f"{group.key}+{more}", unhurt, turn=model.turn)
        for more in range(count - group.standing)
    )
    return replace(group, members=(*group.members, *added))
