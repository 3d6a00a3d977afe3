"""Finding things in a campaign's library. Players do not find what is hidden from them."""

from collections.abc import Callable
from functools import cache, partial
from typing import Any, TypeVar

from django.db.models import QuerySet
from django.utils.functional import SimpleLazyObject

from campaigns.errors import Missing
from campaigns.journal.action import Action
from campaigns.live.shared import shared
from campaigns.models import Campaign, Member
from campaigns.queries import compiled
from campaigns.sight import Sight, secret
from characters.models import LibraryRow, Mind, Spell, Weapon

Row = TypeVar("Row", bound=LibraryRow)


def shelf_for(member: Member, model: type[Row]) -> QuerySet[Row]:
    rows = model.objects.filter(campaign_id=member.campaign_id)
    seen: QuerySet[Row] = Sight(member).of(secret(rows, rows.filter(hidden=False)))
    return seen


def library(member: Member) -> dict[str, object]:
    """What this member may choose from. Each is read only if a template asks."""
    shelves: dict[str, Any] = {"weapons": Weapon, "spells": Spell, "minds": Mind}
    return {
        name: SimpleLazyObject(partial(_seen, member, model)) for name, model in shelves.items()
    }


def whole_shelf(campaign: Campaign, model: type[Row]) -> list[Row]:
    """For pages, which share it."""
    return shared(_reader(model), campaign)


def _seen(member: Member, model: type[Row]) -> list[Row]:
    rows = whole_shelf(member.campaign, model)
    seen: list[Row] = Sight(member).of([secret(row, unless=not row.hidden) for row in rows])
    return seen


@cache
def _reader(model: type[Row]) -> Callable[[Campaign], list[Row]]:
    return compiled(lambda campaign: model.objects.filter(campaign=campaign))


def from_library(action: Action, model: type[Row], row_id: int) -> Row:
    if row := shelf_for(action.member, model).filter(pk=row_id).first():
        return row
    raise Missing(f"That {model._meta.verbose_name} is not in the library.")
