"""What the shared machinery needs to know about a game. retinue/games.py fills this in."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from campaigns.journal.action import Action

Steps = tuple[Callable[["Action"], None], ...]


@dataclass(frozen=True)
class Ruleset:
    slot_limits: bool
    # Stock a new campaign.
    furnish: Steps = ()
    # Put right, in the same entry, what an action in a lower app has unsettled.
    settle: Steps = ()
    # Refuse any action, an undo included, that would break a rule spanning rows.
    verify: Steps = ()
    # Pages of its own, as (path, title).
    tabs: tuple[tuple[str, str], ...] = ()


rulesets: dict[str, Ruleset] = {}
