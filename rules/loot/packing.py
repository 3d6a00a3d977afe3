"""Spreading a hoard over the party without overloading anyone. The least precious stays behind."""

from collections import Counter
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from itertools import islice
from typing import Generic, NamedTuple, TypeVar

from rules.encumbrance import Gear, Kind

Lot = TypeVar("Lot", bound=Hashable)
# Fitting heavy pieces is bin packing, so the search for a perfect fit is cut short.
MOST_PIECES_SEARCHED = 40
MOST_TRIES = 20_000
MOST_PIECES_PLACED_SINGLY = 2_000


@dataclass
class Room:
    """What one bearer has free. A beast's slots are all under ITEM, and take anything.

    Weapons go first to whoever has the most `prowess`.
    """

    key: str
    weight: int
    slots: dict[Kind, int] = field(default_factory=dict)
    beast: bool = False
    prowess: tuple[int, ...] = ()


class Parcel(NamedTuple, Generic[Lot]):
    """`as_item` marks armour or a weapon that rides in a character's pack, not in use."""

    lot: Lot
    bearer: str
    as_item: bool = False


@dataclass(frozen=True)
class Packing(Generic[Lot]):
    parcels: Mapping[Parcel[Lot], int]
    behind: Mapping[Lot, int]


def pack(lots: Mapping[Lot, Gear], bearers: Sequence[Room]) -> Packing[Lot]:
    """Coins come as treasure of weight 1. Values need only be in one unit throughout."""
    packer = _Packer(lots, bearers)
    treasure = [lot for lot, gear in lots.items() if gear.kind is Kind.TREASURE]
    slotted = [lot for lot, gear in lots.items() if gear.kind is not Kind.TREASURE]
    for lot in slotted:
        packer.stow_in_own_slots(lot)
    for lot in slotted:
        packer.stow_in_packs(lot)
    packer.load(sorted(treasure, key=lambda lot: _most_precious_first(lots[lot])))
    return Packing(packer.parcels, +packer.left)


def _most_precious_first(gear: Gear) -> tuple[bool, Fraction]:
    """What nobody has priced may be the best of all."""
    return bool(gear.value and gear.weight), -Fraction(gear.value, gear.weight or 1)


class _Packer(Generic[Lot]):
    def __init__(self, lots: Mapping[Lot, Gear], bearers: Sequence[Room]) -> None:
        self.lots = lots
        self.rooms = [replace(r, weight=max(0, r.weight), slots=dict(r.slots)) for r in bearers]
        self.left = Counter({lot: gear.count for lot, gear in lots.items()})
        self.parcels: Counter[Parcel[Lot]] = Counter()

    def stow_in_own_slots(self, lot: Lot) -> None:
        """Armour never goes in its own slot: whoever it went to would be wearing it."""
        if (kind := self.lots[lot].kind) in (Kind.MELEE, Kind.RANGED):
            for room in sorted(self.rooms, key=lambda room: room.prowess, reverse=True):
                self._stow(lot, room, kind)

    def stow_in_packs(self, lot: Lot) -> None:
        for room in sorted(self.rooms, key=lambda r: (not r.beast, -r.slots.get(Kind.ITEM, 0))):
            self._stow(lot, room, Kind.ITEM)

    def load(self, treasure: Sequence[Lot]) -> None:
        free = [room.weight for room in self.rooms]
        pieces = islice(self._worth_taking(treasure), MOST_PIECES_PLACED_SINGLY)
        heavy = sorted(pieces, key=lambda lot: -self.lots[lot].weight)
        weights = [self.lots[lot].weight for lot in heavy]
        for lot, place in zip(heavy, _fit(weights, free), strict=True):
            if place is not None:
                self._put(lot, self.rooms[place], 1)
        self._pour([lot for lot in treasure if self.lots[lot].weight <= 1])
        for lot in treasure:
            for room in self.rooms if self.lots[lot].weight > 1 else ():
                self._put(lot, room, room.weight // self.lots[lot].weight)

    def _worth_taking(self, treasure: Sequence[Lot]) -> Iterator[Lot]:
        """Each heavy piece that there is room for once everything more precious is in."""
        total = sum(room.weight for room in self.rooms)
        widest = max((room.weight for room in self.rooms), default=0)
        for lot in treasure:
            if 0 < (weight := self.lots[lot].weight) <= widest:
                count = min(self.left[lot], total // weight)
                total -= count * weight
                yield from [lot] * count if weight > 1 else ()

    def _pour(self, light: Sequence[Lot]) -> None:
        """Beasts are filled first, and the rest is levelled so that all keep some room."""
        amount = sum(self.left[lot] * self.lots[lot].weight for lot in light)
        quotas: dict[str, int] = {}
        for beasts in (True, False):
            rooms = [room for room in self.rooms if room.beast == beasts]
            parts = _level(amount, [room.weight for room in rooms])
            quotas |= {room.key: part for room, part in zip(rooms, parts, strict=True)}
            amount -= sum(parts)
        for lot in light:
            for room in self.rooms:
                if self.lots[lot].weight:
                    quotas[room.key] -= self._put(lot, room, quotas[room.key])
                else:
                    self._put(lot, room, self.left[lot])

    def _stow(self, lot: Lot, room: Room, slot: Kind) -> None:
        gear = self.lots[lot]
        count = min(self.left[lot], max(0, room.slots.get(slot, 0)) * gear.bundle)
        if count:
            room.slots[slot] -= -(-count // gear.bundle)
            self.left[lot] -= count
            self.parcels[Parcel(lot, room.key, slot is not gear.kind and not room.beast)] += count

    def _put(self, lot: Lot, room: Room, most: int) -> int:
        if count := min(self.left[lot], most):
            room.weight -= count * self.lots[lot].weight
            self.left[lot] -= count
            self.parcels[Parcel(lot, room.key)] += count
        return count


def _level(amount: int, free: Sequence[int]) -> list[int]:
    """Parts of `amount` that leave the bearers' free room as equal as can be."""
    low, high = 0, max(free, default=0)
    while low < high:
        middle = (low + high) // 2
        if sum(max(0, room - middle) for room in free) <= amount:
            high = middle
        else:
            low = middle + 1
    parts = [max(0, room - low) for room in free]
    spare = amount - sum(parts)
    for place, room in enumerate(free):
        if spare and room > parts[place] and room >= low:
            parts[place], spare = parts[place] + 1, spare - 1
    return parts


def _fit(weights: Sequence[int], free: Sequence[int]) -> Sequence[int | None]:
    """A bearer for each piece, the heaviest first; None for a piece that is left."""
    rooms, places = list(free), list[int | None]()
    for weight in weights:
        roomiest = max(range(len(rooms)), key=rooms.__getitem__)
        places.append(roomiest if rooms[roomiest] >= weight else None)
        rooms[roomiest] -= weight if rooms[roomiest] >= weight else 0
    if None in places and len(weights) <= MOST_PIECES_SEARCHED:
        return _search(weights, list(free), iter(range(MOST_TRIES))) or places
    return places


def _search(weights: Sequence[int], free: list[int], tries: Iterator[int]) -> list[int] | None:
    if not weights:
        return []
    alike = {room: place for place, room in enumerate(free) if room >= weights[0]}
    for _, place in sorted(alike.items()):
        if next(tries, None) is None:
            return None
        free[place] -= weights[0]
        if (rest := _search(weights[1:], free, tries)) is not None:
            return [place, *rest]
        free[place] += weights[0]
    return None
