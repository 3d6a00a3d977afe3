"""What the 9-stat game has odds for."""

from campaigns.forms import RollForm
from combat.nine_stat import forms
from combat.nine_stat.field import NineStatField
from combat.odds.nine_stat import attacks, checks, initiative
from combat.odds.nine_stat.fights import fights
from combat.odds.oddsmakers import Oddsmaker
from combat.odds.tray import free_roll

ODDSMAKER = Oddsmaker(
    NineStatField,
    {
        "attack": (forms.AttackForm, attacks.attack),
        "cast": (forms.CastForm, checks.cast),
        "check": (forms.CheckForm, checks.check),
        "answer": (forms.AnswerForm, checks.answer),
        "contest": (forms.ContestForm, checks.contest),
        "help": (forms.HelpForm, checks.help_up),
        "start_fight": (forms.StartForm, initiative.start),
        "roll": (RollForm, free_roll),
    },
    fights,
    fallen_live=True,
)
