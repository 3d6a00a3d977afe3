"""The one place that decides what a member may see.

Whatever could hold a secret is built as plain data, with the secret parts wrapped by `secret`,
and passes through `Sight.of` before any template gets it.
"""

from dataclasses import dataclass
from typing import Any, TypeVar

from django.db.models import Q, QuerySet

from campaigns.models import Campaign, Entry, Member, Role

Value = TypeVar("Value")


def secret(value: Value, instead: object = None, *, unless: bool = False) -> Value | dict[str, Any]:
    """`value` for referees, `instead` for players. In a list, None leaves no gap."""
    return value if unless else {"secret": value, "instead": instead}


def onlooker(campaign: Campaign) -> Member:
    """A player who owns nothing and wrote nothing, and is never saved.

    Its id is 0, which no seat has. None would make it the owner of whatever has no owner.
    """
    return Member(pk=0, campaign=campaign, role=Role.PLAYER)


@dataclass(frozen=True)
class Sight:
    member: Member

    def of(self, data: Any) -> Any:
        return _unwrap(data, "secret" if self.member.is_referee else "instead")

    def entries(self) -> QuerySet[Entry]:
        entries = Entry.objects.filter(campaign_id=self.member.campaign_id)
        if self.member.is_referee:
            return entries
        return entries.filter(Q(secret=False) | Q(author=self.member))


def _unwrap(data: Any, side: str) -> Any:
    if isinstance(data, list):
        return [seen for part in data if (seen := _unwrap(part, side)) is not None]
    if not isinstance(data, dict):
        return data
    if "instead" in data:
        return _unwrap(data[side], side)
    return {key: _unwrap(value, side) for key, value in data.items()}
