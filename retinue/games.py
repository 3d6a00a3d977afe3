"""The one place where a campaign's game is turned into code.

A game's templates need no entry here: they are in the folders of its name.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from django.db.models import Q, QuerySet
from django.urls import URLPattern

import characters.nine_stat.urls
import characters.rosters.nine_stat
import characters.rosters.three_stat
import characters.three_stat.urls
import combat.nine_stat.urls
import combat.odds.nine_stat.oddsmaker
import combat.odds.three_stat.oddsmaker
import combat.three_stat.urls
import retinue.onlooker.scenes
import retinue.printing.nine_stat
import retinue.printing.three_stat
from campaigns.models import Campaign, Game, Member
from campaigns.rulesets import Ruleset, Tab, rulesets
from characters.display import Row
from characters.models import Character
from characters.nine_stat.spellbook import verify_attunement
from characters.rosters.clerks import Clerk, clerks
from characters.services.room import verify_room
from characters.stash import carriers
from characters.three_stat.lights import watch_the_lights
from characters.three_stat.room import verify_three_stat_room
from combat.display import Data
from combat.models import Encounter
from combat.nine_stat.field import NineStatField
from combat.nine_stat.gate import close_the_gate
from combat.nine_stat.library import verify_room_on_shelves
from combat.nine_stat.rounds import stand_down
from combat.nine_stat.samples import furnish
from combat.odds.oddsmakers import Oddsmaker, oddsmakers
from combat.services.room import verify_room_for_foes
from combat.services.turns import keep_turn_moving
from combat.three_stat.field import ThreeStatField


@dataclass(frozen=True)
class Parts:
    """What one game brings."""

    ruleset: Ruleset
    routes: list[URLPattern]
    clerk: Clerk
    oddsmaker: Oddsmaker
    printed_rows: Callable[[Member, QuerySet[Character]], list[Row]]
    printed_foes: Callable[[Campaign, Encounter], Data]
    table_view: Callable[[Member], Data]
    # Its files in docs/.
    rulebook: tuple[str, ...]


_IN_EVERY_GAME = (Tab("rules", "Rules"), Tab("print", "Print"), Tab("export", "Export and import"))

THREE_STAT = Parts(
    ruleset=Ruleset(
        slot_limits=True,
        dead=Q(hp=0),
        furnish=(carriers.furnish,),
        settle=(partial(keep_turn_moving, ThreeStatField), watch_the_lights),
        verify=(verify_room, verify_room_for_foes, verify_three_stat_room),
        tabs=(Tab("delve", "Delve"), Tab("stash", "Stash")),
        more=(
            Tab("bestiary", "Bestiary", for_referees=True),
            Tab("retainers", "Retainers and memorial"),
            Tab("xp", "Award XP", for_referees=True),
            Tab("spells", "Spells"),
            *_IN_EVERY_GAME,
        ),
    ),
    routes=[*characters.three_stat.urls.routes, *combat.three_stat.urls.routes],
    clerk=characters.rosters.three_stat.CLERK,
    oddsmaker=combat.odds.three_stat.oddsmaker.ODDSMAKER,
    printed_rows=retinue.printing.three_stat.rows,
    printed_foes=retinue.printing.three_stat.foes,
    table_view=retinue.onlooker.scenes.three_stat,
    rulebook=("three-stat.md", "b-x.md"),
)
NINE_STAT = Parts(
    ruleset=Ruleset(
        slot_limits=False,
        dead=Q(nine_stat__dead=True),
        furnish=(carriers.furnish, furnish),
        settle=(partial(keep_turn_moving, NineStatField), close_the_gate, stand_down),
        verify=(verify_room, verify_room_for_foes, verify_room_on_shelves, verify_attunement),
        tabs=(Tab("stash", "Stash"), Tab("library", "Library")),
        more=_IN_EVERY_GAME,
    ),
    routes=[*characters.nine_stat.urls.routes, *combat.nine_stat.urls.routes],
    clerk=characters.rosters.nine_stat.CLERK,
    oddsmaker=combat.odds.nine_stat.oddsmaker.ODDSMAKER,
    printed_rows=retinue.printing.nine_stat.rows,
    printed_foes=retinue.printing.nine_stat.foes,
    table_view=retinue.onlooker.scenes.nine_stat,
    rulebook=("nine-stat.md",),
)
GAMES: dict[str, Parts] = {Game.THREE_STAT: THREE_STAT, Game.NINE_STAT: NINE_STAT}


def register() -> None:
    """Hand the lower layers their parts, since they may not import this module."""
    for game, parts in GAMES.items():
        rulesets[game], clerks[game], oddsmakers[game] = parts.ruleset, parts.clerk, parts.oddsmaker
