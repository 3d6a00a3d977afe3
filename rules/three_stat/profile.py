"""The numbers that anyone fights with, each with the working that explains it."""

from dataclasses import dataclass
from typing import NamedTuple

from rules.encumbrance import Gear, Kind, Load, weigh
from rules.three_stat.classes import Column, combat_bonus
from rules.three_stat.creation import Scores

SPEED = 120


class Figure(NamedTuple):
    value: int
    working: str


@dataclass(frozen=True)
class Profile:
    """`power` is the pool rolled against someone else's saving throw."""

    max_hp: Figure
    armour: Figure
    attack: Figure
    save: Figure
    power: Figure


@dataclass(frozen=True)
class CharacterProfile(Profile):
    cb: Figure
    movement: Figure
    load: Load

    @property
    def overloaded(self) -> bool:
        return bool(self.load.excess)

    @property
    def encounter_movement(self) -> int:
        return self.movement.value // 3


@dataclass(frozen=True)
class Overrides:
    """Numbers written over the derived ones."""

    max_hp: int | None = None
    armour: int | None = None
    cb: int | None = None


_NO_OVERRIDES = Overrides()


def character_profile(
    scores: Scores,
    column: Column,
    level: int,
    load: Load,
    *,
    speed: int = SPEED,
    overrides: Overrides = _NO_OVERRIDES,
) -> CharacterProfile:
    worn = Figure(load.armour.armour, load.armour.name) if load.armour else Figure(0, "unarmoured")
    earned = Figure(combat_bonus(column, level), f"{column} column, level {level}")
    cb, movement = _overridden(earned, overrides.cb), Figure(speed, "within every limit")
    burden = ""
    if load.excess:
        cb = Figure(0, "overloaded")
        movement = Figure(speed // 2, f"half of {speed}′, overloaded")
        burden = ", overloaded"

    def pool(ability: str, score: int) -> Figure:
        return Figure(score + cb.value, f"{ability} {score} + CB {cb.value}{burden}")

    return CharacterProfile(
        max_hp=_overridden(
            Figure(scores.spr + level, f"SPR {scores.spr} + level {level}"), overrides.max_hp
        ),
        armour=_overridden(worn, overrides.armour),
        attack=pool("PHY", scores.phy),
        save=pool("SPR", scores.spr),
        power=pool("MEN", scores.men),
        cb=cb,
        movement=movement,
        load=load,
    )


def monster_profile(hd: int, armour: int) -> Profile:
    by_hd = Figure(hd, f"HD {hd}")
    return Profile(by_hd, Figure(armour, f"AC {armour}"), attack=by_hd, save=by_hd, power=by_hd)


def npc_profile(scores: Scores, column: Column, level: int, armour: int) -> Profile:
    worn = Gear(f"AC {armour}", Kind.ARMOUR, armour=armour)
    return character_profile(scores, column, level, weigh([worn]))


def changed_hp(hp: int, by: int, max_hp: int) -> int:
    return min(max(hp + by, 0), max_hp)


def hp_under_new_maximum(hp: int, old: int, new: int) -> int:
    """Wounds carry over; a new maximum neither kills nor revives."""
    return max(1, changed_hp(hp, new - old, new)) if hp else 0


def _overridden(derived: Figure, written: int | None) -> Figure:
    if written is None:
        return derived
    return Figure(written, f"set by hand (by the rules {derived.value}: {derived.working})")
