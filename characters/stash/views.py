"""The Stash page, and the previews of sharing and packing."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from django.http import HttpRequest, HttpResponse

from campaigns.errors import Refusal
from campaigns.fields import controls, read_form
from campaigns.journal import reading
from campaigns.models import Campaign, Member
from campaigns.web import page, show
from characters.display import shop, stackable
from characters.models import Carrier, Character, Item
from characters.pages import show_game
from characters.services.holders import Holder, living, with_items
from characters.stash import plans
from characters.stash.forms import CARRIER_FIELDS, SourceForm
from characters.stash.wording import contents, parcel
from rules.carriers import BUILDS, Sort
from rules.encumbrance import Kind, weigh
from rules.loot.hoard import Hoard
from rules.loot.shares import share_in_words
from rules.money import in_gp, worth

Data = dict[str, Any]


@page
def stash(request: HttpRequest, member: Member) -> HttpResponse:
    campaign = member.campaign
    carriers = list(campaign.carriers.all())
    party = list(living(campaign))
    dead = list(campaign.characters.filter(retired=False).exclude(pk__in=[c.pk for c in party]))
    haul = plans.haul(campaign)
    return show_game(
        request,
        member,
        "stash",
        carriers=[_card(*laden) for laden in with_items(carriers)],
        bodies=[
            {"who": who, "mine": who.is_played_by(member), "has": contents(who.purse, things)}
            for who, things in with_items(dead)
            if things or any(who.purse.values())
        ],
        haul=(haul.items or haul.purses) and contents(haul.coins, haul.items),
        haul_worth=in_gp(haul.unshared_worth),
        takers=sorted(party, key=lambda one: one.name.casefold()),
        stowage=carriers,
        kinds=list(Kind),
        item_template=f"{campaign.game}/item.html",
        builds=[(sort, BUILDS[sort]) for sort in (Sort.MULE, Sort.CART, Sort.STORE)],
        entries=reading.latest(member),
        **shop(member, party, carriers),
    )


@page
def preview(
    request: HttpRequest, member: Member, deed: str, plan: Callable[[Campaign, str], plans.Plan]
) -> HttpResponse:
    try:
        source = read_form(SourceForm, request.GET)["source"]
        shown = _planned(plan(member.campaign, source)) | {"source": source}
    except Refusal as refusal:
        # The page is live: once someone has done it, there is nothing left to preview.
        shown = {"why_not": refusal}
    entries = reading.latest(member)
    return show(request, member, "characters/loot.html", deed=deed, entries=entries, **shown)


def _card(carrier: Carrier, items: list[Item]) -> Data:
    treasure = Hoard(carrier.purse, tuple(item.gear for item in items))
    return {
        "carrier": carrier,
        "items": items,
        "cargo": carrier.cargo(items),
        "worth": in_gp(treasure.worth) if treasure.worth else "",
        "laden": bool(items) or any(carrier.purse.values()),
        "stackable": stackable(items),
        "controls": controls(CARRIER_FIELDS, carrier, {}),
    }


def _planned(plan: plans.Plan) -> Data:
    treasure = plan.treasure
    leaving = {item.pk for item in treasure.items}
    loads = dict(with_items([portion.taker for portion in plan.portions]))

    def row(portion: plans.Portion) -> Data:
        taker = portion.taker
        kept = [item for item in loads[taker] if item.pk not in leaving]
        gear = [replace(item.gear, count=count) for item, count in portion.parts]
        return {
            "name": taker.name,
            "share": share_in_words(taker.share_due) if isinstance(taker, Character) else "",
            "gets": parcel(portion.coins, portion.parts),
            "worth": in_gp(Hoard(portion.coins, tuple(gear)).worth),
        } | _burden(taker, kept, portion, sum(treasure.purses.get(taker, {}).values()))

    rest = plan.rest
    left = Hoard(rest.coins, tuple(replace(item.gear, count=n) for item, n in rest.parts))
    return {
        "name": treasure.name,
        "contents": contents(treasure.coins, treasure.items),
        "rows": [row(portion) for portion in plan.portions],
        "rest": (rest.things or worth(rest.coins)) and parcel(rest.coins, rest.parts),
        "rest_worth": in_gp(left.worth),
        "keeper": rest.taker.name,
    }


def _burden(taker: Holder, kept: list[Item], portion: plans.Portion, given_up: int) -> Data:
    """What the taker would then weigh."""
    gear = [item.gear for item in kept] + [
        replace(item.gear, count=count, kind=Kind.ITEM if as_item else Kind(item.kind))
        for item, count, as_item in portion.things
    ]
    coins = sum(taker.purse.values()) - given_up + sum(portion.coins.values())
    load = weigh(gear, coins, limited=taker.campaign.slot_limits and isinstance(taker, Character))
    return {"weight": load.weight, "excess": load.excess}
