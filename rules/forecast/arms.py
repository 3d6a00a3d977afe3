"""What a game supplies to a battle.

A battle keeps each figure in one flat array: a *cell* is one combatant in one fight.
"""

from abc import ABC, abstractmethod
from typing import NamedTuple

import numpy as np

from rules.odds.arrays import Flags, Ints
from rules.odds.chances import Chances


class Some(NamedTuple):
    """One combatant from each of some fights: their cells, and their places among everyone."""

    cells: Ints
    who: Ints


class Arms(ABC):
    hp: Ints
    has_sides: bool
    fallen_are_dead: bool

    @abstractmethod
    def initiative(self, who: int) -> Chances[int]: ...

    @abstractmethod
    def tiebreak(self, who: int, *, foe: bool) -> tuple[int, ...]: ...

    @abstractmethod
    def begin_turn(self, cells: Ints, who: Ints, begins: Flags) -> None:
        """What happens by itself, to those whose turn `begins`."""

    @abstractmethod
    def strike(self, attackers: Some, behind: Flags | bool, targets: Some) -> tuple[Ints, Ints]:
        """The targets' hp afterwards, and the rounds for which each is made helpless."""


def for_each_fight(points: list[int], fights: int) -> Ints:
    """Held small, so that more of it stays in the processor's cache."""
    return np.tile(np.array(points, np.int16), fights)
