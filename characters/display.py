"""What every game's pages show of a character."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from campaigns.models import Member
from characters.models import Character, Creature, Item, Rank
from rules.clock import time_left
from rules.encumbrance import SLOTS, Kind, Load

_HEADINGS = {Kind.ARMOUR: "Armour", Kind.MELEE: "Melee", Kind.RANGED: "Ranged", Kind.ITEM: "Items"}
Row = dict[str, Any]


@dataclass(frozen=True)
class Slot:
    """`item` is None in an empty slot. A thing that fills several is `continued` in the later."""

    item: Item | None = None
    continued: bool = False
    over: bool = False


def condition_tags(creature: Creature, now: int) -> list[dict[str, str]]:
    return [
        {"name": held.name, "left": time_left(held.ends_at - now) if held.ends_at else ""}
        for held in creature.conditions_at(now)
    ]


def row(member: Member, here: str, character: Character, load: Load, *, owed: bool = False) -> Row:
    now = member.campaign.clock
    return {
        "character": character,
        "key": character.key,
        "url": f"{here}characters/{character.pk}/",
        "load": load,
        "carried": f"{load.slots[Kind.ITEM]}/{SLOTS[Kind.ITEM]}",
        "tags": condition_tags(character, now),
        "mine": character.is_played_by(member),
        "acted": character.acted_at == now,
        "able": character.can_act(now, owed=owed),
    }


def in_ranks(party: Sequence[Row]) -> dict[str, Any]:
    ranks = [(rank, [row for row in party if row["character"].rank == rank]) for rank in Rank]
    return {
        "party": party,
        "ranks": [(rank, members) for rank, members in ranks if members],
        "standing": sum(row["character"].hp > 0 for row in party),
    }


def slots(items: Sequence[Item], load: Load) -> list[dict[str, Any]]:
    """Without limits there are no empty or overfull slots, only things."""
    drawn = []
    for kind, limit in SLOTS.items():
        cells: list[Slot] = []
        for item in (item for item in items if item.kind == kind):
            # A thousand loose things need not be drawn as a thousand boxes.
            for part in range(min(item.gear.slots, limit + 1) if load.limited else 1):
                cells.append(Slot(item, part > 0, over=load.limited and len(cells) >= limit))
        if cells := cells + [Slot()] * (limit - len(cells) if load.limited else 0):
            heading, used = _HEADINGS[kind], load.slots[kind]
            drawn.append(
                {"kind": kind, "heading": heading, "cells": cells, "used": used, "limit": limit}
            )
    return drawn
