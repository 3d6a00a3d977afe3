"""Addresses that each game answers in its own way, or that only one game has."""

from functools import partial
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.urls import URLPattern, path

from campaigns.errors import Missing
from campaigns.seating import seat_at
from retinue.games import GAMES

BUSIEST = ("encounter", "mine", "odds", "party", "attack", "hp", "roll", "note")


def busiest_first(routes: list[URLPattern]) -> list[URLPattern]:
    """Django tries them one by one, and there are more than a hundred."""
    return sorted(routes, key=lambda route: route.name not in BUSIEST)


def routes_by_game() -> list[URLPattern]:
    """One route for each address, which hands the request to the campaign's own game."""
    alike: dict[tuple[str, str], dict[str, URLPattern]] = {}
    for game, parts in GAMES.items():
        for route in parts.routes:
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
