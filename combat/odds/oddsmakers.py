"""What the odds need to know about a game. retinue/games.py fills this in."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from django.forms import Form

from combat.field import Field
from combat.odds.answers import Odds
from rules.forecast.fight import Fight


class Oddsmaker(NamedTuple):
    """`rolls` is by the name of an action's route, and has that action's own form.

    `fights` gives each way in which an encounter is forecast. Where `fallen_live`, the fallen are
    charted in place of the dead.
    """

    field: type[Field]
    rolls: Mapping[str, tuple[type[Form], Callable[..., Odds]]]
    fights: Callable[[Any], tuple[Fight[Any], ...]]
    fallen_live: bool


oddsmakers: dict[str, Oddsmaker] = {}
