"""Items and coins. Carrying too much is allowed; the sheet shows what it costs."""

from collections.abc import Sequence
from dataclasses import asdict

from campaigns.errors import Missing, Refusal
from campaigns.journal.action import Action, journalled
from campaigns.journal.edits import Edit, apply_edit
from campaigns.journal.story import bold
from characters import limits
from characters.models import Character, Item
from characters.services.access import controlled, find, require_control
from rules.catalogue import MOST_OF_ONE, carried_as
from rules.encumbrance import Gear, Kind
from rules.words import signed


def new_item(holder: Character, gear: Gear, **figures: object) -> Item:
    return Item(holder=holder, **asdict(gear) | {"kind": gear.kind.value}, **figures)


def with_items(characters: Sequence[Character]) -> list[tuple[Character, list[Item]]]:
    """One query, however many characters."""
    carried: dict[int, list[Item]] = {character.pk: [] for character in characters}
    for item in Item.objects.filter(holder_id__in=carried):
        carried[item.holder_id].append(item)
    return [(character, carried[character.pk]) for character in characters]


@journalled
def add_item(
    action: Action, /, *, character_id: int, gear: Gear, kind: str = "", **figures: object
) -> None:
    """`kind` puts it in another slot than its usual one."""
    gear = carried_as(gear, Kind(kind)) if kind else gear
    character = controlled(action, character_id)
    _require_room(character)
    item = new_item(character, gear, **figures)
    action.create([item])
    action.tell(bold(character.name), f" takes {_called(item)}")


@journalled
def edit_item(action: Action, *, item_id: int, edit: Edit) -> None:
    item = _held(action, item_id)
    name = item.name
    if words := apply_edit(action, item, edit):
        if edit.field == "kind":
            gear = carried_as(item.gear, item.gear.kind)
            action.write(item, armour=gear.armour, weight=gear.weight)
        action.tell(bold(item.holder.name), f"’s {name}: ", words)


@journalled
def count_item(action: Action, *, item_id: int, by: int) -> None:
    item = _held(action, item_id)
    count = item.count + by
    if not 0 <= count <= MOST_OF_ONE:
        limit = f"can have at most {MOST_OF_ONE:,}" if by > 0 else f"has only {item.count:,}"
        raise Refusal(f"{item.name}: {item.holder.name} {limit}.")
    if count == 0:
        action.remove(item)
        action.tell(bold(item.holder.name), f" uses the last of {item.name}")
    elif by:
        action.write(item, count=count)
        action.tell(bold(item.holder.name), f": {item.name} {signed(by)} → {count:,}")


@journalled
def give_item(action: Action, *, item_id: int, to: int) -> None:
    item = _held(action, item_id)
    giver, taker = item.holder, find(action.campaign, to)
    if taker != giver:
        _require_room(taker)
        action.write(item, holder_id=taker.pk)
        action.tell(bold(giver.name), f" gives {_called(item)} to ", bold(taker.name))


@journalled
def drop_item(action: Action, *, item_id: int) -> None:
    item = _held(action, item_id)
    action.remove(item)
    action.tell(bold(item.holder.name), f" drops {_called(item)}")


@journalled
def change_coins(action: Action, *, character_id: int, coin: str, by: int) -> None:
    character = controlled(action, character_id)
    had = character.purse[coin]
    if had + by < 0:
        raise Refusal(f"{character.name} has only {had:,} {coin}.")
    if had + by > limits.COINS:
        raise Refusal(f"A purse holds at most {limits.COINS:,} of each coin.")
    if by:
        action.write(character, **{coin: had + by})
        action.tell(bold(character.name), f": {signed(by)} {coin} → {had + by:,} {coin}")


def _held(action: Action, item_id: int) -> Item:
    carried = Item.objects.filter(holder__campaign=action.campaign, holder__deleted=False)
    item = carried.select_related("holder").filter(pk=item_id).first()
    if item is None:
        raise Missing("That item is gone.")
    require_control(action, item.holder)
    return item


def _require_room(character: Character) -> None:
    if character.items.count() >= limits.ITEMS:
        raise Refusal(f"A sheet lists at most {limits.ITEMS} things.")


def _called(item: Item) -> str:
    return f"{item.name} ({item.count:,})" if item.count > 1 or item.bundle > 1 else item.name
