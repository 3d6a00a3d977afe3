"""What many played fights add up to."""

from collections.abc import Mapping
from dataclasses import dataclass
from math import sqrt
from typing import NamedTuple

import numpy as np

from rules.forecast.battle import Played
from rules.forecast.fight import Ending, Fight, Figures
from rules.forecast.figures import NineStat
from rules.odds.arrays import STANDARD_ERRORS, Flags, Ints, margin_of_mean


class Estimate(NamedTuple):
    """The truth is within `margin` of `value` 95 times in 100."""

    value: float
    margin: float


@dataclass(frozen=True)
class Spread:
    """`shares[n]` is the share of fights in which the number was n."""

    mean: Estimate
    shares: tuple[float, ...]

    def at_most(self, share: float) -> int:
        """The number that this share of fights did not exceed: at 0.5, the median."""
        return min(int(np.cumsum(self.shares).searchsorted(share - 1e-9)), len(self.shares) - 1)


@dataclass(frozen=True)
class Risk:
    key: str
    falls: Estimate
    dies: Estimate


@dataclass(frozen=True)
class Forecast:
    """`victory` is SLAIN and ROUT together. `rounds` counts the present one.

    To fall is to end at 0 hp. In the 3-stat game that is death; in the 9-stat game it is Death's
    gate, and death only in a defeat. `risks` begins with those most at risk.
    """

    fights: int
    most_rounds: int
    victory: Estimate
    endings: Mapping[Ending, Estimate]
    rounds: Spread
    fallen: Spread
    deaths: Spread
    any_death: Estimate
    risks: tuple[Risk, ...]
    assumes: str


def report(fight: Fight[Figures], played: Played, most_rounds: int) -> Forecast:
    risks = [
        Risk(one.key, _share(played.fallen[:, at]), _share(played.dead[:, at]))
        for at, one in enumerate(fight.party)
        if not one.figures.dead
    ]
    return Forecast(
        fights=len(played.endings),
        most_rounds=most_rounds,
        victory=_share(np.isin(played.endings, (Ending.SLAIN, Ending.ROUT))),
        endings={ending: _share(played.endings == ending) for ending in Ending},
        rounds=_spread(played.rounds),
        fallen=_spread(played.fallen.sum(axis=1)),
        deaths=_spread(played.dead.sum(axis=1)),
        any_death=_share(np.logical_or.reduce(played.dead, axis=1)),
        risks=tuple(sorted(risks, key=lambda risk: -risk.falls.value)),
        assumes=_assumes(fight),
    )


def _assumes(fight: Fight[Figures]) -> str:
    foes = "gang up on one of" if fight.foes_gang_up else "spread their blows over"
    missing = "healing, special attacks and henchmen’s loyalty"
    if isinstance(fight.party[0].figures, NineStat):
        missing = "parries, sneak attacks, might and help before the fight ends"
    return (
        "Assumes that the party fells one foe at a time and never retreats, rear ranks only shoot, "
        f"and all foes {foes} the front rank; leaves out spells, {missing}."
    )


def _share(happened: Flags) -> Estimate:
    """By Wilson's interval, which does not call something impossible for not having happened."""
    fights, share, z = len(happened), float(happened.mean()), STANDARD_ERRORS
    centre = (share * fights + z * z / 2) / (fights + z * z)
    half = z * sqrt(share * (1 - share) * fights + z * z / 4) / (fights + z * z)
    return Estimate(share, half + abs(centre - share))


def _spread(numbers: Ints) -> Spread:
    mean = Estimate(float(numbers.mean()), margin_of_mean(numbers))
    return Spread(mean, tuple((np.bincount(numbers) / len(numbers)).tolist()))
