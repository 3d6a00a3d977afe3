"""Conditions end by the game clock, so time passing rewrites nobody's sheet."""

from collections.abc import Iterable
from dataclasses import dataclass

from rules.clock import Duration, RolledDuration, roll_duration
from rules.dice import Dice

FLED, SURRENDERED, SURPRISED = "fled", "surrendered", "surprised"
QUITTING = "will not serve again"
OUT_OF_THE_FIGHT = (FLED, SURRENDERED)
HELPLESS = (
    "paralysed",
    "asleep",
    "held",
    "stunned",
    "petrified",
    "unconscious",
    SURPRISED,
    *OUT_OF_THE_FIGHT,
)
COMMON = (
    *HELPLESS,
    "blessed",
    "blinded",
    "charmed",
    "cursed",
    "diseased",
    "frightened",
    "invisible",
)
_SPELLINGS = {
    "paralysis": "paralysed",
    "paralyzed": "paralysed",
    "paralyse": "paralysed",
    "paralyze": "paralysed",
    "sleep": "asleep",
    "sleeping": "asleep",
    "hold": "held",
    "stun": "stunned",
    "petrification": "petrified",
}


@dataclass(frozen=True)
class Condition:
    name: str
    helpless: bool = False
    ends_at: int | None = None


@dataclass(frozen=True)
class Affliction:
    """A condition waiting to be inflicted."""

    name: str
    helpless: bool = False
    duration: Duration | None = None


@dataclass(frozen=True)
class Inflicted:
    affliction: Affliction
    lasts: RolledDuration | None

    def condition(self, now: int) -> Condition:
        ends_at = now + self.lasts.seconds if self.lasts else None
        return Condition(self.affliction.name, self.affliction.helpless, ends_at)


def condition_name(typed: str) -> str:
    name = " ".join(typed.lower().split())
    return _SPELLINGS.get(name, name)


def affliction(typed: str, duration: Duration | None = None, helpless: bool = False) -> Affliction:
    name = condition_name(typed)
    return Affliction(name, helpless or name in HELPLESS, duration)


def inflict(dice: Dice, affliction: Affliction) -> Inflicted:
    if affliction.duration is None:
        return Inflicted(affliction, None)
    lasts = roll_duration(dice, affliction.duration, affliction.name.capitalize())
    return Inflicted(affliction, lasts)


def in_force(conditions: Iterable[Condition], now: int) -> list[Condition]:
    return [held for held in conditions if held.ends_at is None or held.ends_at > now]


def with_condition(conditions: Iterable[Condition], new: Condition) -> list[Condition]:
    """A condition suffered twice does not stack: the later end stands."""
    by_name = {held.name: held for held in conditions}
    if old := by_name.get(new.name):
        endless = old.ends_at is None or new.ends_at is None
        ends_at = None if endless else max(old.ends_at or 0, new.ends_at or 0)
        new = Condition(new.name, old.helpless or new.helpless, ends_at)
    return list((by_name | {new.name: new}).values())
