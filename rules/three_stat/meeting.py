"""First contact: wandering monsters, surprise, and how a stranger or an applicant takes to you."""

from bisect import bisect_left
from dataclasses import dataclass
from enum import StrEnum

from rules.dice import Dice

WANDERING_EVERY = 2
WANDERING_CHANCE = 1
SURPRISE_CHANCE = 2
USUAL_WAGE = 1
_BANDS = (2, 5, 8, 11)
_MOODS = ("attacks", "hostile", "unsure", "indifferent, may talk", "friendly")
UNKIND_MOODS, KIND_MOODS = _MOODS[:2], _MOODS[3:]


class Answer(StrEnum):
    OFFENDED = "refuses, offended"
    REFUSES = "refuses"
    UNSURE = "is unsure"
    ACCEPTS = "accepts"
    EAGER = "accepts eagerly"

    @property
    def is_yes(self) -> bool:
        return self in (Answer.ACCEPTS, Answer.EAGER)


@dataclass(frozen=True)
class Chance:
    """So many in 6."""

    face: int
    chance: int

    @property
    def happens(self) -> bool:
        return self.face <= self.chance


@dataclass(frozen=True)
class Reaction:
    faces: tuple[int, ...]
    modifier: int

    @property
    def total(self) -> int:
        return sum(self.faces) + self.modifier

    @property
    def mood(self) -> str:
        return _MOODS[bisect_left(_BANDS, self.total)]

    @property
    def answer(self) -> Answer:
        return list(Answer)[bisect_left(_BANDS, self.total)]


def roll_chance(dice: Dice, chance: int, label: str) -> Chance:
    return Chance(dice.roll(1, 6, label)[0], chance)


def roll_distance(dice: Dice) -> tuple[tuple[int, ...], int]:
    """In a dungeon: the faces, and the feet."""
    faces = dice.roll(2, 6, "Distance")
    return faces, sum(faces) * 10


def roll_reaction(dice: Dice, modifier: int = 0, label: str = "Reaction") -> Reaction:
    return Reaction(dice.roll(2, 6, label), modifier)


def make_offer(dice: Dice, modifier: int, label: str) -> list[Reaction]:
    """Every roll, up to the one that settles it."""
    rolls = [roll_reaction(dice, modifier, label)]
    while rolls[-1].answer is Answer.UNSURE:
        rolls.append(roll_reaction(dice, modifier, f"{label}, again"))
    return rolls
