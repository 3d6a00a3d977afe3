"""Game time, counted in seconds."""

import re
from dataclasses import dataclass

from rules.dice import Dice
from rules.errors import Unreadable
from rules.formula import Formula, RolledFormula, read_formula, roll_formula
from rules.words import counted

ROUND = 10
TURN = 600
HOUR = 3600
DAY = 86400
DAWN = 6 * HOUR
UNITS = {"round": ROUND, "minute": 60, "turn": TURN, "hour": HOUR, "day": DAY}


@dataclass(frozen=True)
class Duration:
    amount: Formula
    unit: str = "round"


@dataclass(frozen=True)
class RolledDuration:
    amount: RolledFormula
    unit: str

    @property
    def seconds(self) -> int:
        return max(1, self.amount.total) * UNITS[self.unit]


def read_duration(text: str) -> Duration | None:
    """Read "3", "3 rounds" or "2d4 turns". Nothing typed means until removed."""
    if not text.strip():
        return None
    unit = re.search(rf"({'|'.join(UNITS)})s?\s*$", text.lower())
    try:
        amount = read_formula(text[: unit.start()] if unit else text)
    except Unreadable:
        raise Unreadable(f"“{text}” is not a duration. Try 3 rounds or 2d4 turns.") from None
    if not amount.terms and amount.modifier < 1:
        raise Unreadable("A duration is at least one round. Leave it empty for “until removed”.")
    return Duration(amount, unit[1] if unit else "round")


def roll_duration(dice: Dice, duration: Duration, label: str) -> RolledDuration:
    amount = roll_formula(dice, duration.amount, f"{label} for how many {duration.unit}s")
    return RolledDuration(amount, duration.unit)


def time_left(seconds: int) -> str:
    """Rounded up, in the unit a referee would say it in."""
    scale = (("day", 2 * DAY), ("hour", 4 * HOUR), ("turn", TURN - 10 * ROUND))
    unit = next((unit for unit, least in scale if seconds >= least), "round")
    return counted(-(-seconds // UNITS[unit]), unit)


def day_and_hour(clock: int) -> str:
    """A campaign begins at dawn on day 1."""
    day, seconds = divmod(clock + DAWN, DAY)
    return f"Day {day + 1:,}, {seconds // HOUR:02}:{seconds % HOUR // 60:02}"


def until_dawn(clock: int, days: int = 1) -> int:
    return days * DAY - clock % DAY
