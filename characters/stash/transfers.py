"""Several things and coins from one holder to another, in one go."""

from collections.abc import Sequence

from campaigns.errors import Missing, Refusal
from campaigns.journal.action import Action, journalled
from campaigns.journal.story import bold
from characters.models import Carrier
from characters.services.holders import find_holder, pile, require_use
from characters.services.moving import moving
from characters.stash.carriers import clear_away
from characters.stash.wording import contents
from rules.money import Coins


@journalled
def transfer(
    action: Action,
    *,
    source: str,
    to: str = "",
    items: Sequence[str] = (),
    count: int | None = None,
    coins: Coins | None = None,
    everything: bool = False,
) -> None:
    """`count` is of each item. With nobody to take them, they go on the party pile."""
    giver = find_holder(action.campaign, source)
    require_use(action, giver)
    taker = find_holder(action.campaign, to) if to else pile(action.campaign)
    if taker == giver:
        raise Refusal(f"Choose someone other than {giver.name} to take it.")
    things = list(giver.items.all() if everything else giver.items.filter(pk__in=items))
    if len(things) < len(items):
        raise Missing(f"{giver.name} no longer has all of that. Choose again.")
    coins, count = (giver.purse, None) if everything else (coins or {}, count)
    if not things and not any(coins.values()):
        why = (
            f"{giver.name} has nothing." if everything else "Tick some things, or type some coins."
        )
        raise Refusal(why)
    with moving(action) as move:
        move.coins(giver, taker, coins)
        moved = contents(coins, [move.item(item, taker, count) for item in things])
    if everything:
        action.tell(bold(taker.name), " takes everything from ", bold(giver.name))
        action.lines.append(moved)
    else:
        action.tell(bold(giver.name), f" gives {moved} to ", bold(taker.name))
    if isinstance(giver, Carrier):
        clear_away(action, giver)
