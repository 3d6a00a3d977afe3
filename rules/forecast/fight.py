"""A fight as it stands, and how a played one turned out."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import IntEnum
from typing import Generic, TypeVar

from rules.clock import ROUND
from rules.conditions import Condition
from rules.forecast.figures import NineStat, ThreeStat
from rules.three_stat.initiative import Sides
from rules.three_stat.morale import DEFAULT_MORALE, Trigger

Figures = TypeVar("Figures", bound=ThreeStat | NineStat)
UNTIL_REMOVED = 10**9


class Turn(IntEnum):
    """How far someone's turn has got in the present round."""

    TO_COME = 0
    BEGUN = 1
    OVER = 2


class Ending(IntEnum):
    """A rout is a victory in which some foes broke. If both sides fall, it is a defeat."""

    UNDECIDED = 0
    SLAIN = 1
    ROUT = 2
    DEFEAT = 3


@dataclass(frozen=True)
class Combatant(Generic[Figures]):
    """`helpless_for` is in rounds, with the present one. Foes have no rank or own initiative."""

    key: str
    figures: Figures
    rank: int = 1
    helpless_for: int = 0
    fled: bool = False
    initiative: int | None = None
    turn: Turn = Turn.TO_COME

    @property
    def standing(self) -> bool:
        return self.figures.hp > 0 and not self.fled


def rounds_helpless(conditions: Iterable[Condition], now: int) -> int:
    ends = (held.ends_at for held in conditions if held.helpless)
    return max((UNTIL_REMOVED if at is None else -((now - at) // ROUND) for at in ends), default=0)


@dataclass(frozen=True)
class Morale:
    score: int = DEFAULT_MORALE
    passes: int = 0
    checked: frozenset[Trigger] = frozenset()


@dataclass(frozen=True)
class Group(Generic[Figures]):
    """`members` includes the dead and the fled, whom morale counts. With no morale it stays."""

    key: str
    members: tuple[Combatant[Figures], ...]
    morale: Morale | None = None
    initiative: int | None = None

    @property
    def standing(self) -> int:
        return sum(one.standing for one in self.members)


@dataclass(frozen=True)
class Fight(Generic[Figures]):
    """Initiative that is not given is rolled. `sides` is the present round's two dice.

    The 9-stat game has only individual initiative. Ties go by the order given here. Foes spread
    their blows over the front rank, as they do at the table, unless they gang up on one of it.
    """

    party: tuple[Combatant[Figures], ...]
    groups: tuple[Group[Figures], ...]
    individual: bool = False
    sides: Sides | None = None
    foes_gang_up: bool = False

    @property
    def everyone(self) -> list[Combatant[Figures]]:
        return [*self.party, *(one for group in self.groups for one in group.members)]
