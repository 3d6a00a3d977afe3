"""The pages that each game draws in its own way, given its function from characters to rows."""

from collections.abc import Callable
from typing import Any

from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse

from campaigns.errors import Missing
from campaigns.journal import reading
from campaigns.models import Campaign, Member
from campaigns.queries import compiled
from campaigns.web import show
from characters import display
from characters.models import Character, Rank
from characters.services.holders import living
from rules.catalogue import CATALOGUE
from rules.conditions import COMMON
from rules.encumbrance import MOST_WEIGHT, Kind
from rules.money import coins_in_words
from rules.words import listed

Rows = Callable[[Member, QuerySet[Character]], list[display.Row]]


def show_game(request: HttpRequest, member: Member, name: str, **context: Any) -> HttpResponse:
    shared = {"rank_choices": Rank.choices, "conditions": COMMON}
    return show(request, member, f"{member.campaign.game}/{name}.html", **shared | context)


def party(
    request: HttpRequest, member: Member, rows: list[display.Row], **more: Any
) -> HttpResponse:
    absent = _absent(member.campaign)
    names = {one.pk: one.name for one in (*absent, *(row["character"] for row in rows))}
    return show_game(
        request,
        member,
        "party",
        retired=[one for one in absent if not one.deleted],
        leaders=names,
        players={seat.pk: seat.name for seat in _seats(member.campaign)},
        entries=reading.latest(member),
        **display.in_ranks(rows),
        **more,
    )


@compiled
def _absent(campaign: Campaign) -> QuerySet[Character]:
    """The retired, and the deleted whom someone still follows."""
    wanted = Q(retired=True, deleted=False) | Q(deleted=True, henchmen__deleted=False)
    return Character.everything.filter(wanted, campaign=campaign).only("name", "deleted")


@compiled
def _seats(campaign: Campaign) -> QuerySet[Member]:
    return Member.everything.filter(campaign=campaign).only("name")


def sheet(
    request: HttpRequest,
    member: Member,
    rows: Rows,
    character_id: int,
    about: Callable[[Member, display.Row], dict[str, Any]] | None = None,
    **more: Any,
) -> HttpResponse:
    campaign = member.campaign
    wanted = Character.everything.filter(campaign=campaign, pk=character_id)
    if not (found := rows(member, wanted.select_related("campaign", "owner", "employer"))):
        raise Missing("There is no such character.")
    row, who = found[0], found[0]["character"]
    entries = reading.search(member, about=who)
    if who.deleted:
        return show(request, member, "characters/deleted.html", who=who, entries=entries)
    others = list(campaign.characters.exclude(pk=character_id).order_by("name"))
    party, carriers = list(living(campaign)), list(campaign.carriers.all())
    context = display.shop(member, party, carriers) | {
        "takers": [one for one in others if one in party],
        "stowage": carriers,
        "stackable": display.stackable(row["things"]),
        "unshared": listed(coins_in_words(who.unshared)),
        "fallen": not who.retired and who not in party,
        "row": row,
        "who": who,
        "playing": row["mine"] and not who.retired,
        "slots": display.slots(row["things"], row["load"]),
        "treasure": [item for item in row["things"] if item.kind == Kind.TREASURE],
        "most_weight": MOST_WEIGHT,
        "catalogue": sorted(CATALOGUE),
        "kinds": list(Kind),
        "employers": [one for one in others if one.is_played_by(member) or one == who.employer],
        "henchmen": [one for one in others if one.employer_id == character_id],
        "members": campaign.members.all(),
        "entries": entries,
    }
    context |= about(member, row) if about else {}
    return show_game(request, member, "sheet", **context | more)


def new_character(request: HttpRequest, member: Member, **more: Any) -> HttpResponse:
    return show_game(
        request, member, "new_character", members=member.campaign.members.all(), **more
    )


def new_henchmen(request: HttpRequest, member: Member, **more: Any) -> HttpResponse:
    able = member.campaign.characters.filter(retired=False, hp__gt=0).order_by("id")
    mine = [one for one in able if one.is_played_by(member)]
    mine.sort(key=lambda one: (one.owner_id not in (member.pk, None), bool(one.employer_id)))
    wanted = request.GET.get("employer")
    return show_game(request, member, "new_henchmen", employers=mine, wanted=wanted, **more)
