"""Slots, and when they are exceeded."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property


class Kind(StrEnum):
    ARMOUR = "armour"
    MELEE = "melee"
    RANGED = "ranged"
    ITEM = "item"
    TREASURE = "treasure"


SLOTS = {Kind.ARMOUR: 1, Kind.MELEE: 2, Kind.RANGED: 1, Kind.ITEM: 6}
MOST_WEIGHT = 1000
COINS = ("pp", "gp", "ep", "sp", "cp")
_CALLED = {
    Kind.ARMOUR: "suits of armour",
    Kind.MELEE: "melee weapons",
    Kind.RANGED: "ranged weapons",
    Kind.ITEM: "items",
}


@dataclass(frozen=True)
class Gear:
    """`bundle` of these share a slot. Treasure takes no slot: each piece weighs `weight` coins.

    `value` is in gp, each. `potency` is a potion's dice as a book prints them.
    """

    name: str
    kind: Kind = Kind.ITEM
    count: int = 1
    bundle: int = 1
    armour: int = 0
    weight: int = 0
    value: int = 0
    potency: str = ""

    @cached_property
    def slots(self) -> int:
        return 0 if self.kind is Kind.TREASURE else -(-self.count // self.bundle)


@dataclass(frozen=True)
class Load:
    slots: Mapping[Kind, int] = field(hash=False)
    weight: int
    armour: Gear | None
    limited: bool = True

    @cached_property
    def excess(self) -> list[str]:
        """Each limit that is exceeded, in words."""
        if not self.limited:
            return []
        over = [
            f"{self.slots[kind]} {_CALLED[kind]}, limit {limit}"
            for kind, limit in SLOTS.items()
            if self.slots[kind] > limit
        ]
        if self.weight > MOST_WEIGHT:
            over.append(f"{self.weight:,} coins’ weight, limit {MOST_WEIGHT:,}")
        return over


def weigh(gear: Iterable[Gear], coins: int = 0, *, limited: bool = True) -> Load:
    slots = dict.fromkeys(SLOTS, 0)
    weight, worn = coins, None
    for piece in gear:
        if piece.kind is Kind.TREASURE:
            weight += piece.count * piece.weight
            continue
        slots[piece.kind] += piece.slots
        if piece.kind is Kind.ARMOUR and (worn is None or piece.armour > worn.armour):
            worn = piece
    return Load(slots, weight, worn, limited)
