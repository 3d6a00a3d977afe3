"""Finding things in a campaign's library. Players do not find what is hidden from them."""

from typing import TypeVar

from django.db.models import QuerySet

from campaigns.errors import Missing
from campaigns.journal.action import Action
from campaigns.models import Member
from campaigns.sight import Sight, secret
from characters.models import LibraryRow, Mind, Spell, Weapon

Row = TypeVar("Row", bound=LibraryRow)


def shelf_for(member: Member, model: type[Row]) -> QuerySet[Row]:
    rows = model.objects.filter(campaign_id=member.campaign_id)
    seen: QuerySet[Row] = Sight(member).of(secret(rows, rows.filter(hidden=False)))
    return seen


def library(member: Member) -> dict[str, object]:
    """What this member may choose from. Each is read only if a template asks."""
    return {
        "weapons": shelf_for(member, Weapon),
        "spells": shelf_for(member, Spell),
        "minds": shelf_for(member, Mind),
    }


def from_library(action: Action, model: type[Row], row_id: int) -> Row:
    if row := shelf_for(action.member, model).filter(pk=row_id).first():
        return row
    raise Missing(f"That {model._meta.verbose_name} is not in the library.")
