"""The one place where a campaign's game is turned into code.

Each game brings a ruleset and routes. Its templates are in the folder of its name.
"""

from functools import partial
from typing import Any

from django.db.models import Q
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import URLPattern, path

import characters.nine_stat.urls
import characters.three_stat.urls
import combat.nine_stat.urls
import combat.three_stat.urls
from campaigns.errors import Missing
from campaigns.models import Game
from campaigns.rulesets import Ruleset, Tab
from campaigns.web import seat_at
from characters.nine_stat.spellbook import verify_attunement
from characters.services.access import verify_room
from characters.stash import carriers
from characters.three_stat.lights import watch_the_lights
from combat.nine_stat.field import NineStatField
from combat.nine_stat.gate import close_the_gate
from combat.nine_stat.rounds import stand_down
from combat.nine_stat.samples import furnish
from combat.services.turns import keep_turn_moving
from combat.three_stat.field import ThreeStatField

_IN_EVERY_GAME = (Tab("rules", "Rules"), Tab("print", "Print"), Tab("export", "Export and import"))
RULESETS: dict[str, Ruleset] = {
    Game.THREE_STAT: Ruleset(
        slot_limits=True,
        dead=Q(hp=0),
        furnish=(carriers.furnish,),
        settle=(partial(keep_turn_moving, ThreeStatField), watch_the_lights),
        verify=(verify_room,),
        tabs=(Tab("delve", "Delve"), Tab("stash", "Stash")),
        more=(
            Tab("bestiary", "Bestiary", for_referees=True),
            Tab("retainers", "Retainers and memorial"),
            Tab("xp", "Award XP", for_referees=True),
            Tab("spells", "Spells"),
            *_IN_EVERY_GAME,
        ),
    ),
    Game.NINE_STAT: Ruleset(
        slot_limits=False,
        dead=Q(nine_stat__dead=True),
        furnish=(carriers.furnish, furnish),
        settle=(partial(keep_turn_moving, NineStatField), close_the_gate, stand_down),
        verify=(verify_room, verify_attunement),
        tabs=(Tab("stash", "Stash"), Tab("library", "Library")),
        more=_IN_EVERY_GAME,
    ),
}
ROUTES: dict[str, list[URLPattern]] = {
    Game.THREE_STAT: [*characters.three_stat.urls.routes, *combat.three_stat.urls.routes],
    Game.NINE_STAT: [*characters.nine_stat.urls.routes, *combat.nine_stat.urls.routes],
}


def routes_by_game() -> list[URLPattern]:
    """One route for each address, which hands the request to the campaign's own game."""
    alike: dict[tuple[str, str], dict[str, URLPattern]] = {}
    for game, routes in ROUTES.items():
        for route in routes:
            alike.setdefault((str(route.pattern), str(route.name)), {})[game] = route
    return [
        path(address, partial(_hand_over, routes), name=name)
        for (address, name), routes in alike.items()
    ]


def _hand_over(
    routes: dict[str, URLPattern], request: HttpRequest, campaign_id: int, **arguments: Any
) -> HttpResponse:
    member = seat_at(request, campaign_id)
    # Any game's view turns a stranger away, and so does not tell them which game this is.
    route = routes.get(member.campaign.game) if member else next(iter(routes.values()))
    if route is None:
        raise Http404(Missing("That is not part of this campaign’s game."))
    response: HttpResponse = route.callback(request, campaign_id, **arguments, **route.default_args)
    return response
