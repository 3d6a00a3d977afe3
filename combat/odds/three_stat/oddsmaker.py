"""What the 3-stat game has odds for."""

from combat.odds.oddsmakers import Oddsmaker
from combat.odds.three_stat import attacks, effects, rolls
from combat.odds.three_stat.fights import fights
from combat.three_stat import forms
from combat.three_stat.field import ThreeStatField

ODDSMAKER = Oddsmaker(
    ThreeStatField,
    {
        "attack": (forms.AttackForm, attacks.attack),
        "save": (forms.SaveForm, effects.save),
        "effect": (forms.EffectForm, effects.effect),
        "cast": (forms.CastForm, effects.cast),
        "ability": (forms.AbilityForm, rolls.ability),
        "morale": (forms.NerveForm, rolls.morale),
        "loyalty": (forms.NerveForm, rolls.loyalty),
    },
    fights,
    fallen_live=False,
)
