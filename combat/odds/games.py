"""What each game has odds for."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from django.forms import Form

from campaigns.models import Game
from combat.field import Field
from combat.nine_stat import forms as nine
from combat.nine_stat.field import NineStatField
from combat.odds import fights
from combat.odds.answers import Odds
from combat.odds.nine_stat import attacks as strikes
from combat.odds.nine_stat import checks
from combat.odds.three_stat import attacks, effects, rolls
from combat.three_stat import forms as three
from combat.three_stat.field import ThreeStatField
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


GAMES: dict[str, Oddsmaker] = {
    Game.THREE_STAT: Oddsmaker(
        ThreeStatField,
        {
            "attack": (three.AttackForm, attacks.attack),
            "save": (three.SaveForm, effects.save),
            "effect": (three.EffectForm, effects.effect),
            "cast": (three.CastForm, effects.cast),
            "ability": (three.AbilityForm, rolls.ability),
            "morale": (three.NerveForm, rolls.morale),
            "loyalty": (three.NerveForm, rolls.loyalty),
        },
        fights.three_stat,
        fallen_live=False,
    ),
    Game.NINE_STAT: Oddsmaker(
        NineStatField,
        {
            "attack": (nine.AttackForm, strikes.attack),
            "cast": (nine.CastForm, checks.cast),
            "check": (nine.CheckForm, checks.check),
            "answer": (nine.AnswerForm, checks.answer),
            "contest": (nine.ContestForm, checks.contest),
            "help": (nine.HelpForm, checks.help_up),
        },
        fights.nine_stat,
        fallen_live=True,
    ),
}
