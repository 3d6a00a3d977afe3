"""How a volley's odds are told, in either game."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from combat.field import Combatant
from combat.odds.answers import Table, amount, by_name, chance_row, dotted

if TYPE_CHECKING:
    from rules.odds.line import VolleyOdds


def expected(odds: "VolleyOdds") -> str:
    about = "" if odds.exact else "about "
    return dotted(f"expect {about}{amount(odds.falls)} to fall", f"{amount(odds.damage)} damage")


def margins(odds: "VolleyOdds") -> str:
    if odds.exact:
        return ""
    return f"Sampled: falls are within {odds.falls_margin:.2f}, damage {odds.damage_margin:.2f}."


def falls_table(odds: "VolleyOdds", line: Sequence[Combatant]) -> Table:
    rows = (chance_row(one.name, odds.each[one.key]) for one in line if one.key in odds.each)
    return by_name(("Target", "Falls"), rows)
