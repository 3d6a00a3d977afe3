"""What the shared machinery needs to know about a game. retinue/games.py fills this in."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from django.db.models import Q

if TYPE_CHECKING:
    from campaigns.journal.action import Action

Steps = tuple[Callable[["Action"], None], ...]


class Tab(NamedTuple):
    path: str
    title: str
    for_referees: bool = False


@dataclass(frozen=True)
class Ruleset:
    slot_limits: bool
    # Which characters are past help.
    dead: Q
    # Stock a new campaign.
    furnish: Steps = ()
    # Put right, in the same entry, what an action in a lower app has unsettled.
    settle: Steps = ()
    # Refuse any action, an undo included, that would break a rule spanning rows.
    verify: Steps = ()
    # Its pages: those in the bar, and those under More.
    tabs: tuple[Tab, ...] = ()
    more: tuple[Tab, ...] = ()


rulesets: dict[str, Ruleset] = {}
