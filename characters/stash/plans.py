"""What sharing out or packing would do. A preview shows a plan; the action carries the same out."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from campaigns.errors import Refusal
from campaigns.models import Campaign
from characters.models import Carrier, Character, Item
from characters.services.holders import Holder, find_holder, living, marchers, pile, with_items
from rules.encumbrance import COINS, MOST_WEIGHT, SLOTS, Gear, Kind
from rules.loot.hoard import Hoard, is_magic, is_treasure
from rules.loot.packing import Room, pack
from rules.loot.shares import divide
from rules.money import GP, IN_CP, Coins, together
from rules.three_stat.classes import prowess

HAUL = "haul"
_NO_LIMIT = 10**9


@dataclass
class Portion:
    """`things` holds (item, how many of it, whether it rides in an item slot)."""

    taker: Holder
    coins: dict[str, int] = field(default_factory=dict)
    things: list[tuple[Item, int, bool]] = field(default_factory=list)

    @property
    def parts(self) -> list[tuple[Item, int]]:
        return [(item, count) for item, count, _ in self.things]


@dataclass(frozen=True)
class Treasure:
    """Everything that one holder has or, with no holder, the party's unshared loot."""

    holder: Holder | None
    purses: dict[Holder, Coins]
    items: list[Item]

    @property
    def name(self) -> str:
        return self.holder.name if self.holder else "The haul"

    @property
    def coins(self) -> dict[str, int]:
        return together(self.purses.values())

    @property
    def unshared_worth(self) -> int:
        """In cp, as it counts for XP."""
        coins = together(holder.unshared for holder in self.purses)
        things = (item.gear for item in self.items if item.loot)
        return Hoard(coins, tuple(gear for gear in things if not is_magic(gear))).worth


@dataclass(frozen=True)
class Plan:
    treasure: Treasure
    portions: list[Portion]
    rest: Portion


def haul(campaign: Campaign) -> Treasure:
    """What is on a body or still in its hoard has not been brought out."""
    holders: list[Holder] = [
        *living(campaign),
        *(c for c in campaign.carriers.all() if not c.is_hoard),
    ]
    items = [item for _, things in with_items(holders) for item in things if item.loot]
    return Treasure(None, {h: h.unshared for h in holders if any(h.unshared.values())}, items)


def treasure_at(campaign: Campaign, source: str) -> Treasure:
    if source == HAUL:
        treasure = haul(campaign)
    else:
        holder = find_holder(campaign, source)
        treasure = Treasure(holder, {holder: holder.purse}, list(holder.items.all()))
    if not treasure.items and not any(treasure.coins.values()):
        raise Refusal(f"{treasure.name} has nothing in it.")
    return treasure


def plan_shares(campaign: Campaign, source: str) -> Plan:
    """What will not divide stays where it is kept, or goes on the pile if it is kept nowhere."""
    treasure = treasure_at(campaign, source)
    # One object for each row, since the same purse may both give and get.
    known: dict[str, Holder] = {holder.key: holder for holder in treasure.purses}
    sharers = [one for one in marchers(campaign) if one.share_due]
    if not sharers:
        raise Refusal("Nobody has a share: all are dead, in camp, or on a share of 0.")
    stacks: dict[object, list[Item]] = {}
    for item in treasure.items:
        stacks.setdefault(item.likeness, []).append(item)
    lots: dict[object, int] = dict(treasure.coins.items())
    lots |= {lot: sum(i.count for i in s) for lot, s in stacks.items() if is_treasure(s[0].gear)}
    division = divide(lots, {one.key: one.share_due for one in sharers})

    left = {item.pk: item.count for item in treasure.items}
    portions = [Portion(known.get(one.key, one)) for one in sharers]
    for portion in portions:
        for lot, count in division.portions[portion.taker.key].items():
            if isinstance(lot, str):
                portion.coins[lot] = count
            for item in stacks.get(lot, ()):
                if part := min(count, left[item.pk]):
                    portion.things.append((item, part, False))
                    count, left[item.pk] = count - part, left[item.pk] - part
    kept = treasure.holder
    keeper = kept if isinstance(kept, Carrier) and not kept.is_hoard else pile(campaign)
    rest = Portion(
        known.get(keeper.key, keeper),
        {coin: division.remainder.get(coin, 0) for coin in COINS},
        [(item, left[item.pk], False) for item in treasure.items if left[item.pk]],
    )
    return Plan(treasure, portions, rest)


def plan_packing(campaign: Campaign, source: str) -> Plan:
    treasure = treasure_at(campaign, source)
    if treasure.holder is None:
        raise Refusal("The haul is already packed.")
    beasts = [carrier for carrier in campaign.carriers.all() if carrier.marches]
    everyone: list[Holder] = [*beasts, *marchers(campaign)]
    bearers = [one for one in everyone if one != treasure.holder]
    if not bearers:
        raise Refusal("There is nobody to carry it.")
    lots: dict[str | Item, Gear] = {
        coin: Gear(coin, Kind.TREASURE, count, weight=1, value=IN_CP[coin])
        for coin, count in treasure.coins.items()
    }
    for item in treasure.items:
        lots[item] = replace(item.gear, value=item.value * GP)
    packing = pack(lots, [_room(*laden) for laden in with_items(bearers)])

    portions = {bearer.key: Portion(bearer) for bearer in bearers}
    rest = Portion(treasure.holder)
    parcels = [(portions[p.bearer], p.lot, n, p.as_item) for p, n in packing.parcels.items()]
    for portion, lot, count, as_item in (
        *parcels,
        *((rest, lot, count, False) for lot, count in packing.behind.items()),
    ):
        if isinstance(lot, str):
            portion.coins[lot] = count
        else:
            portion.things.append((lot, count, as_item))
    return Plan(treasure, [p for p in portions.values() if p.coins or p.things], rest)


def _room(bearer: Holder, items: Sequence[Item]) -> Room:
    if isinstance(bearer, Character):
        load = bearer.load(items)
        slots = {
            kind: (most if load.limited else _NO_LIMIT) - load.slots[kind]
            for kind, most in SLOTS.items()
        }
        weight = (MOST_WEIGHT if load.limited else _NO_LIMIT) - load.weight
        return Room(bearer.key, weight, slots, prowess=prowess(bearer.class_name, bearer.level))
    cargo = bearer.cargo(items)
    most_slots, most_weight = (
        _NO_LIMIT if most is None else most for most in (cargo.build.slots, cargo.build.weight)
    )
    free = {Kind.ITEM: most_slots - cargo.slots}
    return Room(bearer.key, most_weight - cargo.weight, free, beast=True)
