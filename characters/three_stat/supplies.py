"""The food, fuel and ammunition that the party has between them."""

from collections.abc import Iterable, Sequence

from campaigns.journal.action import Action
from campaigns.models import Campaign
from characters.models import Carrier, Character, Item
from characters.services.holders import Holder, with_items
from characters.services.moving import spend
from characters.three_stat.sheets import Sheet
from rules.catalogue import plain_name


class Supplies:
    """Things go by their plain names, so that iron rations are Rations."""

    def __init__(
        self, sheets: Iterable[Sheet], carriers: Sequence[tuple[Carrier, list[Item]]] = ()
    ) -> None:
        laden: list[tuple[Holder, list[Item]]] = [
            *carriers,
            *((sheet.character, sheet.items) for sheet in sheets),
        ]
        self.holders: list[Holder] = [holder for holder, _ in laden]
        self._stock: dict[tuple[str, str], list[Item]] = {}
        for holder, items in laden:
            for item in items:
                self._stock.setdefault((holder.key, plain_name(item.name)), []).append(item)

    @classmethod
    def at_hand(cls, campaign: Campaign, sheets: Iterable[Sheet]) -> "Supplies":
        carriers = with_items([carrier for carrier in campaign.carriers.all() if carrier.at_hand])
        return cls(marching(sheets), carriers)

    def count(self, name: str, holder: Holder | None = None) -> int:
        holders = [holder] if holder else self.holders
        return sum(item.count for one in holders for item in self._stacks(one, name))

    def best_stocked(self, name: str) -> list[Holder]:
        """Carriers before characters, whose own slots are worth more kept full."""
        stocked = [one for one in self.holders if self.count(name, one)]
        return sorted(stocked, key=lambda one: (isinstance(one, Character), -self.count(name, one)))

    def spend(self, action: Action, name: str, holders: Iterable[Holder]) -> Holder | None:
        """Use one up, from the smallest stack of the first holder who has any."""
        for holder in holders:
            if stacks := self._stacks(holder, name):
                action.mention([holder])
                spend(action, min(stacks, key=lambda item: item.count))
                return holder
        return None

    def _stacks(self, holder: Holder, name: str) -> list[Item]:
        return [item for item in self._stock.get((holder.key, name), ()) if not item.deleted]


def marching(sheets: Iterable[Sheet]) -> list[Sheet]:
    return [sheet for sheet in sheets if sheet.character.hp and not sheet.character.in_camp]
