"""What each game does with a roster, beyond what they do alike."""

from collections.abc import Callable
from dataclasses import dataclass

from django.db.models import QuerySet

from campaigns.journal.action import Action
from campaigns.models import Game, Member
from characters.models import Character
from characters.rosters import nine_stat, three_stat
from characters.rosters.arrivals import Arrival
from rules.rosters.reader import Roster
from rules.rosters.recruit import Recruit


@dataclass(frozen=True)
class RosterGame:
    """`example` shows the columns on the empty page."""

    example: str
    # Make their rows, items included.
    enlist: Callable[[Action, list[Arrival]], None]
    # The other way: each character, as a row of a roster.
    describe: Callable[[QuerySet[Character]], dict[Character, Recruit]]
    # Fit recruits to this campaign, before the preview.
    adapt: Callable[[Member, Roster], None]


GAMES: dict[str, RosterGame] = {
    Game.THREE_STAT: RosterGame(
        three_stat.EXAMPLE, three_stat.enlist, three_stat.describe, three_stat.adapt
    ),
    Game.NINE_STAT: RosterGame(
        nine_stat.EXAMPLE, nine_stat.enlist, nine_stat.describe, nine_stat.adapt
    ),
}
