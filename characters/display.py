"""What every game's pages show of a character."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from campaigns.models import Member
from characters.models import Carrier, Character, Creature, Item, Rank
from rules.clock import time_left
from rules.encumbrance import SLOTS, Kind, Load
from rules.money import in_gp, worth
from rules.prices import SHELVES

_HEADINGS = {Kind.ARMOUR: "Armour", Kind.MELEE: "Melee", Kind.RANGED: "Ranged", Kind.ITEM: "Items"}
Row = dict[str, Any]


class Band(NamedTuple):
    """A rank, or the camp."""

    value: int
    label: str


CAMP = Band(0, "Camp")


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
        "fighting": character.is_fighting(now),
    }


def in_ranks(party: Sequence[Row]) -> dict[str, Any]:
    marching = [row for row in party if not row["character"].in_camp]
    ranks: list[tuple[Band, list[Row]]] = [
        (Band(rank.value, rank.label), [r for r in marching if r["character"].rank == rank])
        for rank in Rank
    ]
    camp = [row for row in party if row["character"].in_camp]
    ranks.append(
        (CAMP, sorted(camp, key=lambda row: (row["character"].place, row["character"].pk)))
    )
    return {
        "party": party,
        "bands": ranks,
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


def stackable(items: Sequence[Item]) -> set[int]:
    alike = Counter(item.likeness for item in items)
    return {item.pk for item in items if alike[item.likeness] > 1}


def shop(member: Member, party: Sequence[Character], carriers: Sequence[Carrier]) -> Row:
    """What characters/shop.html offers: wares, purses to pay from, and bands to buy for."""
    purses: list[Character | Carrier] = [one for one in party if one.is_played_by(member)]
    purses += [carrier for carrier in carriers if not carrier.is_hoard]
    bands = {
        f"Each of the {rank.label.lower()}": [c for c in party if c.rank == rank and not c.in_camp]
        for rank in Rank
    }
    for leader in party:
        bands[f"Each who follows {leader.name}"] = [c for c in party if c.employer_id == leader.pk]
    return {
        "shelves": SHELVES,
        "payers": [(one, in_gp(worth(one.purse))) for one in purses],
        "crowds": [
            (name, " ".join(c.key for c in band)) for name, band in bands.items() if band[1:]
        ],
    }
