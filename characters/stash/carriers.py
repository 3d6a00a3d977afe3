"""The pile, beasts, carts, stores and hoards: adding them, filling them, and letting them go."""

from itertools import count

from campaigns.errors import Refusal
from campaigns.journal.action import Action, journalled
from campaigns.journal.edits import Edit, apply_edit
from campaigns.journal.story import bold
from characters.models import Carrier, Delve, Item
from characters.services.belongings import new_item
from characters.services.holders import find_carrier, find_holder, require_say
from characters.services.moving import moving
from characters.services.room import require_room_in_stash
from characters.stash.trade import pay
from characters.stash.wording import contents
from rules.carriers import BUILDS, Sort
from rules.loot.hoard import Hoard, is_treasure
from rules.money import in_gp


def furnish(action: Action) -> None:
    action.create([Delve(campaign=action.campaign)])
    _add(action, Sort.PILE, "")


@journalled
def add_carrier(action: Action, *, sort: str, name: str = "", payer: str = "") -> None:
    carrier, price = _add(action, Sort(sort), name), BUILDS[Sort(sort)].price
    if payer and price:
        buyer = find_holder(action.campaign, payer)
        pay(action, buyer, price)
        action.tell(bold(buyer.name), " buys ", bold(carrier.name), f" for {price:,} gp")
    else:
        action.tell("New in the stash: ", bold(carrier.name))


@journalled
def enter_hoard(action: Action, *, hoard: Hoard, name: str = "") -> None:
    action.require_referee("enter a hoard")
    carrier = _add(action, Sort.HOARD, name)
    items = _fill(action, carrier, hoard)
    action.tell("Found: ", bold(carrier.name), f", worth {in_gp(hoard.worth)}")
    action.lines.append(contents(hoard.coins, items))


@journalled
def stow(action: Action, *, carrier_id: int, hoard: Hoard) -> None:
    carrier = find_carrier(action.campaign, carrier_id)
    require_say(action, carrier)
    items = _fill(action, carrier, hoard)
    action.tell(bold(carrier.name), f" gains {contents(hoard.coins, items)}")


@journalled
def edit_carrier(action: Action, *, carrier_id: int, edit: Edit) -> None:
    carrier = find_carrier(action.campaign, carrier_id)
    name = carrier.name
    if words := apply_edit(action, carrier, edit):
        action.tell(bold(name), ": ", words)


@journalled
def abandon(action: Action, *, carrier_id: int) -> None:
    """What is in it goes with it, so only a referee may do that to a laden one."""
    carrier = find_carrier(action.campaign, carrier_id)
    if carrier.sort == Sort.PILE:
        raise Refusal("The party pile stays.")
    items = list(carrier.items.all())
    if items or any(carrier.purse.values()):
        action.require_referee("remove a carrier with things in it")
        action.lines.append(f"With it: {contents(carrier.purse, items)}")
    action.remove(carrier)
    action.tell(bold(carrier.name), " is left behind")


def clear_away(action: Action, carrier: Carrier) -> None:
    """A hoard that has been emptied is no longer anywhere."""
    if carrier.is_hoard and not any(carrier.purse.values()) and not carrier.items.exists():
        action.remove(carrier)


def _add(action: Action, sort: Sort, name: str) -> Carrier:
    require_room_in_stash(action.campaign, 1)
    taken = list(action.campaign.carriers.values_list("name", flat=True))
    build = BUILDS[sort]
    usual = (build.name if n == 1 else f"{build.name} {n}" for n in count(1))
    carrier = Carrier(
        campaign=action.campaign,
        name=name or next(free for free in usual if free not in taken),
        sort=sort.value,
        most_slots=build.slots,
        most_weight=build.weight,
        speed=build.speed,
    )
    action.create([carrier])
    return carrier


def _fill(action: Action, carrier: Carrier, hoard: Hoard) -> list[Item]:
    items = [
        new_item(carrier, gear, loot=carrier.is_hoard and is_treasure(gear))
        for gear in hoard.things
    ]
    with moving(action) as move:
        move.put(carrier, hoard.coins)
        for item in items:
            move.add(item, carrier)
    return items
