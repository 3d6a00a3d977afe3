"""Sharing out and packing, as their plans say."""

from campaigns.errors import Refusal
from campaigns.journal.action import Action, journalled
from campaigns.journal.story import Span, bold, joined
from characters.models import Carrier, Character, Delve
from characters.services.holders import pile
from characters.services.moving import moving
from characters.stash.carriers import clear_away
from characters.stash.plans import Plan, Portion, plan_packing, plan_shares
from characters.stash.wording import contents, parcel
from rules.encumbrance import Kind
from rules.loot.shares import share_in_words
from rules.money import GP
from rules.words import counted


@journalled
def share_out(action: Action, *, source: str) -> None:
    action.require_referee("share out")
    plan = plan_shares(action.campaign, source)
    treasure, delve = plan.treasure, Delve.of(action.campaign)
    action.tell(bold(treasure.name), f" is shared among {len(plan.portions)}")
    action.lines += [contents(treasure.coins, treasure.items), *_by_share(plan)]
    action.lines.append([f"Left over, in {plan.rest.taker.name}: ", _words(plan.rest)])
    action.write(delve, treasure=delve.treasure + treasure.unshared_worth // GP)
    with moving(action) as move:
        for holder, coins in treasure.purses.items():
            move.take(holder, coins, holder.unshared)
        for portion in (*plan.portions, plan.rest):
            move.put(portion.taker, portion.coins)
            for item, count in portion.parts:
                move.item(item, portion.taker, count, loot=False)
    if isinstance(treasure.holder, Carrier):
        clear_away(action, treasure.holder)


@journalled
def pack_it(action: Action, *, source: str) -> None:
    action.require_referee("pack loot")
    plan = plan_packing(action.campaign, source)
    if not plan.portions:
        raise Refusal("Nobody has room for any of it.")
    origin = plan.rest.taker
    action.tell(bold(origin.name), f" is packed on {counted(len(plan.portions), 'back')}")
    action.details += [f"{portion.taker.name}: {_words(portion)}" for portion in plan.portions]
    left = plan.rest.coins or plan.rest.things
    action.lines.append(
        [bold("Stays behind:"), " ", _words(plan.rest)] if left else "All of it fits."
    )
    with moving(action) as move:
        for portion in plan.portions:
            move.coins(origin, portion.taker, portion.coins)
            for item, count, as_item in portion.things:
                move.item(
                    item, portion.taker, count, kind=Kind.ITEM.value if as_item else item.kind
                )
    if isinstance(origin, Carrier):
        clear_away(action, origin)


def hand_back(action: Action, leaver: Character) -> None:
    """Whoever leaves the party takes what is theirs. Its unshared loot goes on the pile."""
    coins, things = leaver.unshared, list(leaver.items.filter(loot=True))
    if not things and not any(coins.values()):
        return
    heap = pile(action.campaign)
    action.lines.append(f"Handed back, to {heap.name}: {contents(coins, things)}")
    with moving(action) as move:
        move.take(leaver, coins, coins)
        move.put(heap, coins, coins)
        for item in things:
            move.item(item, heap)


def _words(portion: Portion) -> str:
    return parcel(portion.coins, portion.parts)


def _by_share(plan: Plan) -> list[Span]:
    alike: dict[int, list[Portion]] = {}
    for portion in plan.portions:
        assert isinstance(portion.taker, Character)
        alike.setdefault(portion.taker.share_due, []).append(portion)
    return [
        joined(
            [f"{len(portions)} at {share_in_words(share)} share", bold(_words(portions[0]))], ": "
        )
        for share, portions in sorted(alike.items(), reverse=True)
    ]
