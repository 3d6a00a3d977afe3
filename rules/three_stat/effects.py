"""Spells, potions, traps and monster abilities: one source, any number of subjects."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from rules.conditions import Affliction, Inflicted, inflict
from rules.dice import Dice
from rules.three_stat.pool import Pool, roll_pool
from rules.three_stat.profile import changed_hp
from rules.three_stat.rolls import TRAP_DICE, Save, after_armour, halved
from rules.three_stat.volley import Fighter


class Saving(StrEnum):
    NONE = "none"
    NEGATES = "negates"
    HALVES = "halves"
    OR_DIE = "or die"


@dataclass(frozen=True)
class Source:
    key: str
    name: str
    dice: int


TRAP = Source("trap", "A trap", TRAP_DICE)


@dataclass(frozen=True)
class Effect:
    """With only `saving` set, this is a bare saving throw."""

    points: int = 0
    heals: bool = False
    saving: Saving = Saving.NONE
    ignores_armour: bool = False
    affliction: Affliction | None = None

    @property
    def harms(self) -> bool:
        disables = self.affliction is not None and self.affliction.helpless
        return disables or self.saving is Saving.OR_DIE or (self.points > 0 and not self.heals)


@dataclass(frozen=True)
class Outcome:
    """`points` is what reached the subject after the save; `change` is after armour as well."""

    subject: Fighter
    save: Save | None
    points: int
    change: int
    hp_left: int
    afflicted: bool


@dataclass(frozen=True)
class Resolved:
    against: Pool | None
    outcomes: tuple[Outcome, ...]
    inflicted: Inflicted | None


def resolve(
    dice: Dice, effect: Effect, source: Source, subjects: Sequence[Fighter], *, extra: int = 0
) -> Resolved:
    """The source rolls once, then each living subject, who alone gets the `extra` dice."""
    against = None
    if effect.saving is not Saving.NONE:
        against = roll_pool(dice.of(source.key), source.dice, label=f"{source.name}, the source")
    outcomes = tuple(
        _outcome(effect, subject, _save(dice, subject, against, extra) if against else None)
        for subject in subjects
        if subject.hp
    )
    if effect.affliction and any(outcome.afflicted for outcome in outcomes):
        return Resolved(against, outcomes, inflict(dice, effect.affliction))
    return Resolved(against, outcomes, None)


def _save(dice: Dice, subject: Fighter, against: Pool, extra: int) -> Save:
    pool = subject.profile.save.value + extra
    return Save(roll_pool(dice.of(subject.key), pool, label=f"{subject.name} saves"), against)


def _outcome(effect: Effect, subject: Fighter, save: Save | None) -> Outcome:
    saved = save is not None and save.saved
    points = effect.points
    if saved and effect.saving is Saving.NEGATES:
        points = 0
    elif saved and effect.saving is Saving.HALVES:
        points = halved(points)
    most = subject.profile.max_hp.value
    if effect.heals:
        change = changed_hp(subject.hp, points, most) - subject.hp
    else:
        change = -after_armour(points, 0 if effect.ignores_armour else subject.profile.armour.value)
    slain = effect.saving is Saving.OR_DIE and not saved
    hp = 0 if slain else changed_hp(subject.hp, change, most)
    return Outcome(subject, save, points, change, hp, bool(effect.affliction and hp and not saved))
