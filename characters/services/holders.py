"""Whoever or whatever has things and coins: a character, or one of the party's carriers."""

from collections import defaultdict
from collections.abc import Sequence
from typing import TypeVar

from django.db.models import Q, QuerySet

from campaigns.errors import Missing
from campaigns.journal.action import Action
from campaigns.models import Campaign
from campaigns.queries import compiled
from campaigns.rulesets import rulesets
from characters.models import Carrier, Character, Item
from characters.services.access import find, require_control
from rules.carriers import Sort

Holder = Character | Carrier
AnyHolder = TypeVar("AnyHolder", bound=Holder)


def find_carrier(campaign: Campaign, carrier_id: int) -> Carrier:
    if carrier := campaign.carriers.filter(pk=carrier_id).first():
        return carrier
    raise Missing("That is no longer in the stash.")


def find_holder(campaign: Campaign, key: str) -> Holder:
    """ "k3" is a carrier; "c12", or a bare 12, is a character."""
    number = int(key.lstrip("ck"))
    return find_carrier(campaign, number) if key.startswith("k") else find(campaign, number)


def pile(campaign: Campaign) -> Carrier:
    return campaign.carriers.get(sort=Sort.PILE)


def living(campaign: Campaign) -> QuerySet[Character]:
    return campaign.characters.filter(retired=False).exclude(rulesets[campaign.game].dead)


def marchers(campaign: Campaign) -> QuerySet[Character]:
    return living(campaign).filter(in_camp=False)


def require_use(action: Action, holder: Holder) -> None:
    """What is in the stash is the whole party's."""
    action.mention([holder])
    if isinstance(holder, Character):
        require_control(action, holder)


def require_say(action: Action, holder: Holder) -> None:
    """Anyone may take from a hoard, but what was found, and so the XP, is the referee's word."""
    if isinstance(holder, Carrier) and holder.is_hoard:
        action.require_referee("change what a hoard holds")


def held(action: Action, item_id: int) -> tuple[Item, Holder]:
    item, holder = find_item(action.campaign, item_id)
    require_use(action, holder)
    return item, holder


def find_item(campaign: Campaign, item_id: int) -> tuple[Item, Holder]:
    carried = Q(holder__campaign=campaign, holder__deleted=False)
    stowed = Q(carrier__campaign=campaign, carrier__deleted=False)
    found = Item.objects.filter(carried | stowed, pk=item_id).select_related("holder", "carrier")
    item = found.first()
    holder = item and (item.holder or item.carrier)
    if not item or not holder:
        raise Missing("That item is gone.")
    return item, holder


def place_in(holder: Holder) -> dict[str, int | None]:
    """The columns that put an item there."""
    on_a_sheet = isinstance(holder, Character)
    return {
        "holder_id": holder.pk if on_a_sheet else None,
        "carrier_id": None if on_a_sheet else holder.pk,
    }


def with_items(holders: Sequence[AnyHolder]) -> list[tuple[AnyHolder, list[Item]]]:
    """One query, however many holders."""
    things: dict[str, list[Item]] = {holder.key: [] for holder in holders}
    characters = [holder.pk for holder in holders if isinstance(holder, Character)]
    carriers = [holder.pk for holder in holders if isinstance(holder, Carrier)]
    for item in Item.objects.filter(Q(holder_id__in=characters) | Q(carrier_id__in=carriers)):
        things[f"c{item.holder_id}" if item.holder_id else f"k{item.carrier_id}"].append(item)
    return [(holder, things[holder.key]) for holder in holders]


def carried_by_party(campaign: Campaign) -> defaultdict[int | None, list[Item]]:
    """By the id of each character who has not retired."""
    things = defaultdict(list)
    for item in _party_items(campaign):
        things[item.holder_id].append(item)
    return things


@compiled
def _party_items(campaign: Campaign) -> QuerySet[Item]:
    return Item.objects.filter(
        holder__campaign=campaign, holder__deleted=False, holder__retired=False
    )
