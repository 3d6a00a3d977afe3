"""Classes, and the Combat Bonus that each earns."""

from dataclasses import dataclass
from enum import StrEnum


class Column(StrEnum):
    CLERIC = "Cleric"
    FIGHTER = "Fighter"
    MAGIC_USER = "Magic-User"
    THIEF = "Thief"


@dataclass(frozen=True)
class Class:
    name: str
    column: Column
    first_level: int = 1


NORMAL_HUMAN = Class("Normal Human", Column.FIGHTER, first_level=0)
CLASSES = {
    known.name: known
    for known in (
        Class("Fighter", Column.FIGHTER),
        Class("Cleric", Column.CLERIC),
        Class("Magic-User", Column.MAGIC_USER),
        Class("Thief", Column.THIEF),
        Class("Dwarf", Column.FIGHTER),
        Class("Elf", Column.FIGHTER),
        Class("Halfling", Column.FIGHTER),
        NORMAL_HUMAN,
    )
}

# The levels at which each column gains a point. The table ends at 13.
_GAINS = {
    Column.CLERIC: (5, 9, 13),
    Column.FIGHTER: (4, 7, 10, 13),
    Column.MAGIC_USER: (6, 11),
    Column.THIEF: (5, 9, 13),
}


def combat_bonus(column: Column, level: int) -> int:
    return sum(level >= gain for gain in _GAINS[column])


def prowess(class_name: str, level: int) -> tuple[int, int]:
    """For putting people in order by the use they would make of a weapon."""
    column = CLASSES[class_name].column if class_name in CLASSES else None
    if column is Column.MAGIC_USER:
        return 0, level
    return 3 if column is Column.FIGHTER and level else 2 if column is Column.THIEF else 1, level


def known_class(name: str) -> Class | None:
    wanted = name.lower().replace(" ", "-")
    return next((c for c in CLASSES.values() if c.name.lower().replace(" ", "-") == wanted), None)


def shorthand(class_name: str, level: int) -> str:
    """F4, M5, NH: how modules write it."""
    if class_name == NORMAL_HUMAN.name:
        return f"NH{level or ''}"
    return f"{class_name[: 1 if class_name in CLASSES else 3]}{level}"
