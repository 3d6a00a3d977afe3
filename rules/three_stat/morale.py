"""Whether monsters keep fighting, and whether a retainer stays: 2d6 at or under a score."""

from dataclasses import dataclass
from enum import StrEnum

from rules.dice import Dice

NEVER_FIGHTS = 2
NEVER_CHECKS = 12
DEFAULT_MORALE = 7
PASSES_NEEDED = 2
MOST_MODIFIER = 2


class Trigger(StrEnum):
    FIRST_DEATH = "first death"
    HALF_DOWN = "half are down"


@dataclass(frozen=True)
class Nerve:
    """`faces` is empty where the score decides with no roll."""

    score: int
    faces: tuple[int, ...]

    @property
    def holds(self) -> bool:
        return sum(self.faces) <= self.score if self.faces else self.score >= NEVER_CHECKS


def check_morale(dice: Dice, score: int, *, modifier: int = 0, label: str = "Morale") -> Nerve:
    if not NEVER_FIGHTS < score < NEVER_CHECKS:
        return Nerve(score, ())
    return Nerve(score + modifier, dice.roll(2, 6, label))


def check_loyalty(dice: Dice, score: int, *, modifier: int = 0, label: str = "Loyalty") -> Nerve:
    return Nerve(score + modifier, dice.roll(2, 6, label))


def triggers(*, size: int, dead: int, down: int) -> list[Trigger]:
    """What a side of `size` has suffered so far. `down` counts the dead and the helpless."""
    reached = {Trigger.FIRST_DEATH: dead > 0, Trigger.HALF_DOWN: size > 0 and 2 * down >= size}
    return [trigger for trigger, happened in reached.items() if happened]
