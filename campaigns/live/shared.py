"""One read for all the screens that ask for the same revision.

Every change to a campaign raises its revision, and a request reads the revision first, so what it
is given here is never older than that. It is for pages only, which must not alter it.
"""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from threading import Lock, RLock
from typing import Any, TypeVar, TypeVarTuple

from cachetools import TTLCache

from campaigns.models import Campaign

Read = TypeVar("Read")
Arguments = TypeVarTuple("Arguments")
MOST_REVISIONS = 80
# Also the longest that a change made behind Retinue's back can go unseen.
SECONDS = 6


@dataclass
class _Reads:
    lock: RLock = field(default_factory=RLock)
    results: dict[Hashable, Any] = field(default_factory=dict)


_recent: TTLCache[tuple[int, int], _Reads] = TTLCache(MOST_REVISIONS, SECONDS)
_lock = Lock()


def shared(
    read: Callable[[Campaign, *Arguments], Read], campaign: Campaign, *arguments: *Arguments
) -> Read:
    with _lock:
        reads = _recent.setdefault((campaign.pk, campaign.revision), _Reads())
    key = (read, arguments)
    with reads.lock:
        if key not in reads.results:
            reads.results[key] = read(campaign, *arguments)
        result: Read = reads.results[key]
    return result


def forget() -> None:
    with _lock:
        _recent.clear()
