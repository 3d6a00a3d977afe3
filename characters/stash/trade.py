"""Buying from the catalogue, and selling treasure."""

from collections.abc import Sequence
from dataclasses import replace

from campaigns.errors import Refusal
from campaigns.journal.action import Action, journalled
from campaigns.journal.story import bold
from characters.services.belongings import new_item
from characters.services.holders import Holder, find_holder, held, require_use, with_items
from characters.services.moving import moving, spend
from rules.catalogue import CATALOGUE, MOST_OF_ONE
from rules.money import in_gp, worth
from rules.prices import PRICES
from rules.words import roll_call


def pay(action: Action, payer: Holder, gp: int) -> None:
    require_use(action, payer)
    with moving(action) as move:
        if not move.pay(payer, gp):
            has = in_gp(worth(payer.purse))
            raise Refusal(f"That costs {gp:,} gp, and {payer.name} has {has}.")
    if warning := move.from_the_haul():
        action.lines.append(warning)


@journalled
def buy(
    action: Action,
    *,
    payer: str,
    ware: str,
    count: int = 1,
    price: int | None = None,
    to: Sequence[str] = (),
) -> None:
    """`count` of it, or that many bundles, for each of `to`. `price` is for one, after haggling."""
    buyer = find_holder(action.campaign, payer)
    takers = [find_holder(action.campaign, key) for key in to] or [buyer]
    cost = (PRICES[ware] if price is None else price) * count * len(takers)
    pay(action, buyer, cost)
    gear = replace(CATALOGUE[ware], count=CATALOGUE[ware].count * count)
    with moving(action) as move:
        for taker, things in with_items(takers):
            item = new_item(taker, gear)
            fits = (one for one in things if one.count + item.count <= MOST_OF_ONE)
            if stack := next((one for one in fits if one.likeness == item.likeness), None):
                action.write(stack, count=stack.count + item.count)
            else:
                move.add(item, taker)
    whom = roll_call([taker.name for taker in takers])
    each = " each" if len(takers) > 1 else ""
    for_others = None if takers == [buyer] else [f"{each} for ", bold(whom)]
    action.tell(bold(buyer.name), f" buys {item.called}", for_others, f": {cost:,} gp")


@journalled
def sell(action: Action, *, item_id: int, count: int | None = None) -> None:
    item, holder = held(action, item_id)
    if not item.value:
        raise Refusal(f"Give {item.name} a value first.")
    count = item.count if count is None else count
    if count > item.count:
        raise Refusal(f"{item.name}: there are only {item.count:,}.")
    gold = {"gp": item.value * count}
    spend(action, item, count)
    with moving(action) as move:
        move.put(holder, gold, gold if item.loot else None)
    sold = f"{item.name} ({count:,})" if count > 1 else item.name
    action.tell(bold(holder.name), f" sells {sold} for {gold['gp']:,} gp")
