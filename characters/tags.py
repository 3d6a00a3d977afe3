"""The short labels beside a name."""

from characters.models import Creature
from rules.clock import time_left


def condition_tags(creature: Creature, now: int) -> list[dict[str, str]]:
    return [
        {"name": held.name, "left": time_left(held.ends_at - now) if held.ends_at else ""}
        for held in creature.conditions_at(now)
    ]
