"""What the 9-stat game has odds for."""

from combat.nine_stat import forms
from combat.nine_stat.field import NineStatField
from combat.odds.nine_stat import attacks, checks
from combat.odds.nine_stat.fights import fights
from combat.odds.oddsmakers import Oddsmaker

ODDSMAKER = Oddsmaker(
    NineStatField,
    {
        "attack": (forms.AttackForm, attacks.attack),
        "cast": (forms.CastForm, checks.cast),
        "check": (forms.CheckForm, checks.check),
        "answer": (forms.AnswerForm, checks.answer),
        "contest": (forms.ContestForm, checks.contest),
        "help": (forms.HelpForm, checks.help_up),
    },
    fights,
    fallen_live=True,
)
