"""What a day or a dungeon turn uses up. Things go by their names in the catalogue."""

from dataclasses import dataclass
from enum import StrEnum

from rules.catalogue import plain_name
from rules.clock import TURN
from rules.three_stat.conversion import points

RATIONS = "Rations"
TURNS_BETWEEN_RESTS = 5
DAYS_BETWEEN_RESTS = 6
HEALED_IN_A_DAY = points("1d3")
LAST_LIGHT_WARNING = TURN
# A spell that leaves one of these conditions on someone makes them a light-bearer.
MAGIC_LIGHTS = ("light", "continual light")
_AMMUNITION = {
    "Long bow": "Arrows",
    "Short bow": "Arrows",
    "Crossbow": "Bolts",
    "Sling": "Sling stones",
}
AMMUNITION = tuple(dict.fromkeys(_AMMUNITION.values()))


@dataclass(frozen=True)
class Flame:
    fuel: str
    turns: int
    needs: str = ""


FLAMES = {"torch": Flame("Torches", 6), "lantern": Flame("Oil flask", 24, needs="Lantern")}


class Day(StrEnum):
    TRAVEL = "travel"
    REST = "rest"
    TOWN = "town"

    @property
    def heals(self) -> bool:
        return self is not Day.TRAVEL

    @property
    def in_the_wild(self) -> bool:
        return self is not Day.TOWN


def ammunition_for(weapon: str) -> str:
    """Empty for a weapon that is thrown, or unknown."""
    return _AMMUNITION.get(plain_name(weapon), "")
