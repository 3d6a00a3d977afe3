"""The one way that things and coins change hands, so that none appears or vanishes."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from campaigns.errors import Refusal
from campaigns.journal.action import Action
from campaigns.journal.story import Span, tag
from characters import limits
from characters.models import Character, Item
from characters.services.holders import Holder, place_in
from characters.services.newcomers import copy_of
from characters.services.room import require_things_fit
from rules.money import Coins, after_paying, at_most, in_gp, less, together, worth


class Mover:
    def __init__(self, action: Action) -> None:
        self.action = action
        self._new: list[Item] = []
        self._takers: set[Holder] = set()
        self._loot_spent = 0

    def add(self, item: Item, to: Holder) -> None:
        """Something new to the campaign."""
        self._new.append(item)
        self._takers.add(to)

    def item(self, item: Item, to: Holder, count: int | None = None, **changed: Any) -> Item:
        """The whole of a stack stays the same row; a part of it becomes a new one."""
        if count is not None and count > item.count:
            raise Refusal(f"{item.name}: there are only {item.count:,}.")
        if changed.get("loot", item.loot):
            _require_in_party(to)
        if count in (None, item.count):
            self.action.write(item, **place_in(to), **changed)
            self._takers.add(to)
            return item
        assert count is not None
        part = copy_of(item, count=count, **place_in(to), **changed)
        self.action.write(item, count=item.count - count)
        self.add(part, to)
        return part

    def coins(self, giver: Holder, taker: Holder, coins: Coins) -> None:
        """A giver parts with their own coins first. Loot stays loot in the next pair of hands."""
        for coin, count in coins.items():
            if count > giver.purse[coin]:
                raise Refusal(f"{giver.name} has only {giver.purse[coin]:,} {coin}.")
        loot = less(giver.unshared, at_most(giver.unshared, less(giver.purse, coins)))
        if any(loot.values()):
            _require_in_party(taker)
        self.take(giver, coins, loot)
        self.put(taker, coins, loot)

    def pay(self, payer: Holder, gp: int) -> bool:
        """Whether they could. The party's loot is spent only when their own coins fall short."""
        loot = payer.unshared
        if own := after_paying(less(payer.purse, loot), gp):
            self._write(payer, together([own, loot]), loot)
        elif left := after_paying(payer.purse, gp):
            self._loot_spent += worth(loot) - worth(left)
            self._write(payer, left, left)
        else:
            return False
        return True

    def from_the_haul(self) -> Span:
        spent = self._loot_spent
        return tag(f"{in_gp(spent)} of it from unshared loot", "warning") if spent else None

    def take(self, holder: Holder, coins: Coins, loot: Coins) -> None:
        self._write(holder, less(holder.purse, coins), less(holder.unshared, loot))

    def put(self, holder: Holder, coins: Coins, loot: Coins | None = None) -> None:
        self._write(
            holder, together([holder.purse, coins]), together([holder.unshared, loot or {}])
        )

    def finish(self) -> None:
        self.action.create(self._new)
        self.action.changes.save()
        require_things_fit(self._takers)

    def _write(self, holder: Holder, purse: Coins, loot: Coins) -> None:
        if max(purse.values()) > limits.COINS:
            raise Refusal(f"A purse holds at most {limits.COINS:,} of each coin.")
        self.action.write(holder, **purse, loot={coin: n for coin, n in loot.items() if n})


def _require_in_party(taker: Holder) -> None:
    """Unshared loot on a retired sheet would drop out of the haul."""
    if isinstance(taker, Character) and taker.retired:
        raise Refusal(f"{taker.name} has retired, and cannot carry the party’s unshared loot.")


@contextmanager
def moving(action: Action) -> Iterator[Mover]:
    mover = Mover(action)
    yield mover
    mover.finish()


def spend(action: Action, item: Item, count: int = 1) -> None:
    if count < item.count:
        action.write(item, count=item.count - count)
    else:
        action.remove(item)
