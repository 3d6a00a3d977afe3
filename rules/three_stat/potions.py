"""What using a thing does to whoever it is used on."""

import re

from rules.catalogue import plain_name
from rules.clock import read_duration
from rules.conditions import affliction
from rules.three_stat.conversion import points
from rules.three_stat.effects import Effect, Saving

POTION_LASTS = read_duration("1d6+6 turns")


def draught(name: str, potency: str, *, harms: bool = False) -> Effect | None:
    """Dice heal, unless they harm. A potion without any leaves its name as a condition."""
    if potency:
        return Effect(points=points(potency), heals=not harms)
    if plain_name(name) != "Potion":
        return None
    virtue = re.sub(r"\bpotions?( of)?\b", "", name.lower()).strip(" ,") or "potion"
    if virtue == "poison":
        return Effect(saving=Saving.OR_DIE)
    return Effect(affliction=affliction(virtue, POTION_LASTS))
