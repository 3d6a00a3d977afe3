"""What a forecast says. It can be read without NumPy, which only making one needs."""

from bisect import bisect_left
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import accumulate
from typing import NamedTuple

from rules.forecast.fight import Ending, Fight, Figures
from rules.forecast.figures import NineStat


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
        return min(bisect_left(list(accumulate(self.shares)), share - 1e-9), len(self.shares) - 1)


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


def assumptions(*fights: Fight[Figures]) -> str:
    """Of one fight, played in one way or several."""
    foes = " or ".join(
        "gang up on one of" if one.foes_gang_up else "spread their blows over" for one in fights
    )
    missing = "healing, special attacks and henchmen’s loyalty"
    if isinstance(fights[0].party[0].figures, NineStat):
        missing = "parries, sneak attacks, might and help before the fight ends"
    return (
        "Assumes that the party fells one foe at a time and never retreats, rear ranks only shoot, "
        f"and all foes {foes} the front rank; leaves out spells, {missing}."
    )
