"""Items and coins. Carrying too much is allowed; the sheet shows what it costs."""

from dataclasses import asdict

from campaigns.errors import Refusal
from campaigns.journal.action import Action, journalled
from campaigns.journal.edits import Edit, apply_edit
from campaigns.journal.story import bold
from characters.models import Character, Item
from characters.services.access import controlled
from characters.services.holders import Holder, find_holder, held, require_say, require_use
from characters.services.moving import moving
from rules.catalogue import MOST_OF_ONE, carried_as
from rules.encumbrance import Gear, Kind
from rules.words import signed


def new_item(holder: Holder, gear: Gear, **figures: object) -> Item:
    place = {"holder" if isinstance(holder, Character) else "carrier": holder}
    return Item(**place, **asdict(gear) | {"kind": gear.kind.value}, **figures)


@journalled
def add_item(
    action: Action, /, *, character_id: int, gear: Gear, kind: str = "", **figures: object
) -> None:
    """`kind` puts it in another slot than its usual one."""
    gear = carried_as(gear, Kind(kind)) if kind else gear
    character = controlled(action, character_id)
    item = new_item(character, gear, **figures)
    with moving(action) as move:
        move.add(item, character)
    action.tell(bold(character.name), f" takes {item.called}")


@journalled
def edit_item(action: Action, *, item_id: int, edit: Edit) -> None:
    item, holder = held(action, item_id)
    require_say(action, holder)
    if edit.field == "value":
        _require_say_over(action, item)
    name = item.name
    if words := apply_edit(action, item, edit):
        if edit.field == "kind":
            gear = carried_as(item.gear, item.gear.kind)
            action.write(item, armour=gear.armour, weight=gear.weight)
        action.tell(bold(holder.name), f"’s {name}: ", words)


@journalled
def count_item(action: Action, *, item_id: int, by: int) -> None:
    item, holder = held(action, item_id)
    require_say(action, holder)
    if by > 0:
        _require_say_over(action, item)
    count = item.count + by
    if not 0 <= count <= MOST_OF_ONE:
        limit = f"can have at most {MOST_OF_ONE:,}" if by > 0 else f"has only {item.count:,}"
        raise Refusal(f"{item.name}: {holder.name} {limit}.")
    if count == 0:
        action.remove(item)
        action.tell(bold(holder.name), f" uses the last of {item.name}")
    elif by:
        action.write(item, count=count)
        action.tell(bold(holder.name), f": {item.name} {signed(by)} → {count:,}")


@journalled
def give_item(action: Action, *, item_id: int, to: str, count: int | None = None) -> None:
    item, giver = held(action, item_id)
    taker = find_holder(action.campaign, to)
    if taker != giver:
        with moving(action) as move:
            given = move.item(item, taker, count)
        action.tell(bold(giver.name), f" gives {given.called} to ", bold(taker.name))


@journalled
def split_item(action: Action, *, item_id: int, count: int | None = None) -> None:
    """Without a count, in half."""
    item, holder = held(action, item_id)
    count = item.count // 2 if count is None else count
    if not 0 < count < item.count:
        raise Refusal(f"{item.name}: split off fewer than the {item.count:,} in the stack.")
    with moving(action) as move:
        move.item(item, holder, count)
    action.tell(bold(holder.name), f" splits {item.name} into {item.count:,} and {count:,}")


@journalled
def stack_item(action: Action, *, item_id: int) -> None:
    item, holder = held(action, item_id)
    alike = [one for one in holder.items.exclude(pk=item_id) if one.likeness == item.likeness]
    if not alike:
        raise Refusal(f"{holder.name} has no other {item.name} to stack with it.")
    if (count := item.count + sum(one.count for one in alike)) > MOST_OF_ONE:
        raise Refusal(f"A stack holds at most {MOST_OF_ONE:,}.")
    for one in alike:
        action.remove(one)
    action.write(item, count=count)
    action.tell(bold(holder.name), f" stacks {item.called}")


@journalled
def drop_item(action: Action, *, item_id: int) -> None:
    item, holder = held(action, item_id)
    action.remove(item)
    action.tell(bold(holder.name), f" drops {item.called}")


@journalled
def change_coins(action: Action, *, key: str, coin: str, by: int) -> None:
    holder = find_holder(action.campaign, key)
    require_use(action, holder)
    require_say(action, holder)
    had = holder.purse[coin]
    if had + by < 0:
        raise Refusal(f"{holder.name} has only {had:,} {coin}.")
    if by:
        with moving(action) as move:
            move.put(holder, {coin: by})
        action.tell(bold(holder.name), f": {signed(by)} {coin} → {had + by:,} {coin}")


def _require_say_over(action: Action, item: Item) -> None:
    """What loot is worth becomes everyone's XP, whoever is carrying it."""
    if item.loot:
        action.require_referee("change the worth of unshared loot")
