"""The foes' morale, in each fight. Their whole side's losses are what make each group check."""

from collections.abc import Collection, Sequence

import numpy as np

from rules.forecast.aim import ABLE
from rules.forecast.fight import Morale
from rules.odds.arrays import Flags, Ints
from rules.odds.three_stat import morale_chance
from rules.three_stat.morale import PASSES_NEEDED, Trigger, triggers


class Nerves:
    """Arrays are by fight, and then by group or by foe. A set of triggers is held as bits."""

    def __init__(
        self,
        morales: Sequence[Morale | None],
        members: Flags,
        absent: Flags,
        random: np.random.Generator,
    ) -> None:
        self._members, self._random = members, random
        scores = {one.score: float(morale_chance(one.score)) for one in set(morales) if one}
        self._holds = np.array([scores[one.score] if one else 1.0 for one in morales])
        passes = [one.passes if one else PASSES_NEEDED for one in morales]
        checked = [_bits(one.checked if one else ()) for one in morales]
        self._passes = np.tile(np.where(self._holds < 1, passes, PASSES_NEEDED), (len(absent), 1))
        self._checked = np.tile(np.array(checked, np.intp), (len(absent), 1))
        self.matter = bool((self._passes < PASSES_NEEDED).any())

        self._absent, foes = absent.sum(axis=1), absent.shape[1]
        gaps, self._side = np.unique(self._absent, return_inverse=True)
        self._reached = np.array(
            [
                [_bits(triggers(size=size, dead=dead, down=down)) for down in range(foes + 1)]
                for size in (foes - gaps).tolist()
                for dead in (0, 1)
            ]
        )

    def breaks(self, fights: Ints, groups: Ints, states: Ints, hp: Ints) -> tuple[Ints, Ints]:
        """Make the checks that are due from one group in each fight, and say which fail."""
        waiting = self._passes[fights, groups] < PASSES_NEEDED
        waiting &= self._checked[fights, groups] != _bits(list(Trigger))
        fights, groups = fights[waiting], groups[waiting]
        able, absent = states[fights] == ABLE, self._absent[fights]
        any_dead = (hp[fights] == 0).sum(axis=1) > absent
        down = able.shape[1] - able.sum(axis=1) - absent
        due = self._reached[2 * self._side[fights] + any_dead, down]
        due &= ~self._checked[fights, groups]
        due *= (able & self._members[groups]).any(axis=1)
        self._checked[fights, groups] |= due
        broke = np.zeros(len(fights), bool)
        for trigger in Trigger:
            checks = (due & _bits([trigger]) > 0) & (self._passes[fights, groups] < PASSES_NEEDED)
            holds = self._random.random(len(fights)) < self._holds[groups]
            self._passes[fights, groups] += checks & holds
            broke |= checks & ~holds
        return fights[broke], groups[broke]


def _bits(some: Collection[Trigger]) -> int:
    return sum(1 << bit for bit, trigger in enumerate(Trigger) if trigger in some)
