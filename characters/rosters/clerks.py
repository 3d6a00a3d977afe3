"""What one game does with a roster that the other does not. retinue/games.py fills this in."""

from collections.abc import Callable
from dataclasses import dataclass

from django.db.models import QuerySet

from campaigns.journal.action import Action
from campaigns.models import Member
from characters.models import Character
from characters.rosters.arrivals import Arrival
from rules.rosters.reader import Roster
from rules.rosters.recruit import Recruit


@dataclass(frozen=True)
class Clerk:
    """`example` shows the columns on the empty page."""

    example: str
    # Make their rows, items included.
    enlist: Callable[[Action, list[Arrival]], None]
    # The other way: each character, as a row of a roster.
    describe: Callable[[QuerySet[Character]], dict[Character, Recruit]]
    # Fit recruits to this campaign, before the preview.
    adapt: Callable[[Member, Roster], None]


clerks: dict[str, Clerk] = {}
