"""The one place that decides what a member may see.

Whatever could hold a secret is built as plain data, with the secret parts wrapped by `secret`,
and passes through `Sight.of` before any template gets it.
"""

from dataclasses import dataclass
from typing import Any, TypeVar

from django.db.models import Q, QuerySet

from campaigns.live.shared import shared
from campaigns.models import Campaign, Entry, Member, Role
from campaigns.queries import compiled

Value = TypeVar("Value")
_NESTING = (list, dict)
GLANCE = 12
# What an entry keeps for undo and replay, and no page shows.
UNREAD = ("changes", "rolls", "recipe")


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
        if self.member.is_referee:
            return _all_entries(self.member.campaign_id)
        return _open_entries(self.member.campaign_id, self.member.pk)

    def newest_entries(self) -> list[Entry]:
        """Their stories are read only if asked for."""
        newest = shared(_newest_of_all, self.member.campaign)
        if self.member.is_referee or not any(entry.secret for entry in newest):
            return newest
        return _newest_open(self.member.campaign_id, self.member.pk)


def _all_entries(campaign_id: int) -> QuerySet[Entry]:
    return Entry.objects.filter(campaign=campaign_id)


def _open_entries(campaign_id: int, member_id: int) -> QuerySet[Entry]:
    return _all_entries(campaign_id).filter(Q(secret=False) | Q(author=member_id))


@compiled
def _newest_of_all(campaign: Campaign) -> QuerySet[Entry]:
    return _all_entries(campaign.pk).defer("story", *UNREAD)[:GLANCE]


@compiled
def _newest_open(campaign_id: int, member_id: int) -> QuerySet[Entry]:
    return _open_entries(campaign_id, member_id).defer("story", *UNREAD)[:GLANCE]


def _unwrap(data: Any, side: str) -> Any:
    if isinstance(data, list):
        return [seen for part in data if (seen := _unwrap(part, side)) is not None]
    if not isinstance(data, dict):
        return data
    if "instead" in data:
        return _unwrap(data[side], side)
    return {
        key: _unwrap(value, side) if isinstance(value, _NESTING) else value
        for key, value in data.items()
    }
