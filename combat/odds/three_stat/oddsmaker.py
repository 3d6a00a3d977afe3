"""What the 3-stat game has odds for."""

from campaigns.forms import RollForm
from characters.three_stat.forms import HireForm
from combat.odds.oddsmakers import Oddsmaker
from combat.odds.three_stat import attacks, effects, initiative, meeting, rolls
from combat.odds.three_stat.fights import fights
from combat.odds.tray import free_roll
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
        "use_item": (forms.UseForm, effects.use_item),
        "start_fight": (forms.StartForm, initiative.start),
        "roll_initiative": (forms.InitiativeStyleForm, initiative.reroll),
        "next_turn": (forms.TurnForm, meeting.next_turn),
        "next_day": (forms.DayForm, meeting.next_day),
        "surprise": (forms.SurpriseForm, meeting.surprise),
        "reaction": (forms.ModifierForm, meeting.reaction),
        "hire": (HireForm, meeting.hire),
        "roll": (RollForm, free_roll),
    },
    fights,
    fallen_live=False,
)
