"""Spells as B/X has them, and what one comes to in this game for a caster of some level."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from rules.clock import Duration, read_duration
from rules.conditions import affliction
from rules.dice import Dice
from rules.formula import RolledFormula, read_formula, roll_formula
from rules.three_stat.classes import CLASSES, Column
from rules.three_stat.conversion import points
from rules.three_stat.effects import Effect, Saving
from rules.words import counted

TOP_SPELL_LEVEL = 6


class School(StrEnum):
    CLERIC = "Cleric"
    MAGIC_USER = "Magic-User"


# One digit for each spell level, by the caster's level from 1.
_SLOTS = {
    School.CLERIC: "0 1 2 21 22 2211 22211 33221 33322 44332 44433 55443 55544 65554",
    School.MAGIC_USER: ("1 2 21 22 221 222 3221 3322 33321 33332 433321 443332 444333 444433"),
}
_TOP_ELF = 10


@dataclass(frozen=True)
class Spell:
    """In `dice` and `lasts`, L is the caster's level and M their number of magic missiles.

    It reaches at most `most` subjects, or `total_hd` Hit Dice of them, none over `most_hd`.
    """

    name: str
    school: str = School.MAGIC_USER
    level: int = 1
    dice: str = ""
    heals: bool = False
    saving: str = Saving.NONE
    ignores_armour: bool = False
    condition: str = ""
    lasts: str = ""
    helpless: bool = False
    most: str = ""
    total_hd: str = ""
    most_hd: int = 0
    text: str = ""

    @property
    def hostile(self) -> bool:
        """Whether it is meant for foes, and so never falls on its caster for want of a target."""
        return self.saving != Saving.NONE or self.effect(1).harms

    def effect(self, caster_level: int) -> Effect:
        lasts = duration_at(self.lasts, caster_level)
        return Effect(
            points=points_at(self.dice, caster_level) if self.dice else 0,
            heals=self.heals,
            saving=Saving(self.saving),
            ignores_armour=self.ignores_armour,
            affliction=affliction(self.condition, lasts, self.helpless) if self.condition else None,
        )

    def summary(self, caster_level: int | None = None) -> str:
        """Without a level, the figures as they are written."""
        dice, lasts = self.dice, self.lasts
        if caster_level is not None:
            dice = dice and f"{at_level(dice, caster_level)} → {points_at(dice, caster_level)}"
            lasts = _lasting(lasts, caster_level)
        parts = [
            dice and f"{dice} {'healing' if self.heals else 'damage'}",
            self.total_hd and f"{self.total_hd} HD of creatures",
            f"up to {self.most_hd} HD each" if self.most_hd else "",
            self.most and ("one subject" if self.most == "1" else f"{self.most} subjects"),
            "" if self.saving == Saving.NONE else f"save {self.saving}",
            f"{self.condition} {lasts}".strip(),
        ]
        return ", ".join(filter(None, parts))


def school_of(class_name: str, column: Column) -> School | None:
    """A custom class casts as its CB column does."""
    name = "Magic-User" if class_name == "Elf" else class_name if class_name in CLASSES else column
    return next((school for school in School if school.value == name), None)


def spell_slots(class_name: str, column: Column, level: int) -> tuple[int, ...]:
    if not (school := school_of(class_name, column)) or level < 1:
        return ()
    rows = _SLOTS[school].split()[: _TOP_ELF if class_name == "Elf" else None]
    return tuple(int(digit) for digit in rows[min(level, len(rows)) - 1].rstrip("0"))


def at_level(written: str, level: int) -> str:
    level = max(1, level)
    values = {"L": level, "M": 1 + 2 * ((level - 1) // 5)}
    return re.sub(r"\b[LM](?=d[0-9]|\b)", lambda mark: str(values[mark[0]]), written)


def points_at(written: str, level: int = 1) -> int:
    return points(at_level(written, level))


def duration_at(written: str, level: int = 1) -> Duration | None:
    return read_duration(at_level(written, level))


def reach(
    dice: Dice, spell: Spell, hit_dice: Sequence[int]
) -> tuple[list[int], list[RolledFormula]]:
    """Which of the subjects with these HD the spell takes, and the rolls that settled it."""
    places = [at for at, hd in enumerate(hit_dice) if not spell.most_hd or hd <= spell.most_hd]
    rolls = []
    if spell.total_hd and places:
        rolls.append(roll_formula(dice, read_formula(spell.total_hd), f"{spell.name}: Hit Dice"))
        left, weakest_first, places = rolls[-1].total, sorted(places, key=hit_dice.__getitem__), []
        for at in weakest_first:
            if (left := left - hit_dice[at]) >= 0:
                places.append(at)
    if spell.most and len(places) > 1:
        rolls.append(roll_formula(dice, read_formula(spell.most), f"{spell.name}: how many"))
        places = places[: max(1, rolls[-1].total)]
    return sorted(places), [rolled for rolled in rolls if rolled.terms]


def _lasting(written: str, level: int) -> str:
    duration = duration_at(written, level)
    if duration is None or duration.amount.terms:
        return at_level(written, level)
    return counted(duration.amount.modifier, duration.unit)
