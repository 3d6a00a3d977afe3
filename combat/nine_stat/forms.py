import re
from typing import Any

from django import forms

from campaigns import limits as campaign_limits
from campaigns.fields import Id, Line, OneOf, Switch, Text, Whole
from characters.nine_stat.forms import MOST_BONUS, MOST_SCORE, STAT_FIELDS
from combat.forms import GROUP_NAMES, KEY, Keys, PlacingForm, SpreadForm, WhomForm
from combat.nine_stat.library import ARMS_FIELDS, EdgeField
from combat.nine_stat.rounds import FOES, PARTY
from rules.nine_stat.creature import Ability, Stance
from rules.nine_stat.harm import Reach
from rules.nine_stat.strike import CHARGE_DC, Manoeuvre
from rules.nine_stat.turn import Cost

GROUP_FIELDS = GROUP_NAMES | ARMS_FIELDS | STAT_FIELDS
TRIGGER = 200


class FoesForm(PlacingForm):
    name = Line(required=False, label="Foes")
    kind_id = Id(required=False, label="Kind")
    by_name = Switch()

    def clean(self) -> dict[str, Any]:
        if self.errors:
            return self.cleaned_data
        kind = {name: self.cleaned_data[name] for name in ("kind_id", "by_name")}
        return self.placing(nameless=True) | kind


class StartForm(forms.Form):
    surprised = forms.Field(required=False, widget=forms.MultipleHiddenInput)
    reveal = Switch()

    def clean_surprised(self) -> list[str]:
        named = " ".join(self.cleaned_data["surprised"] or ()).split()
        if not all(re.fullmatch(f"{KEY}|{PARTY}|{FOES}", name) for name in named):
            raise forms.ValidationError("Name “party”, “foes”, or combatants like c12 or g3.")
        return named


class WhoForm(forms.Form):
    who = Keys()


class LuckForm(forms.Form):
    edge = EdgeField()
    extra = Whole(-MOST_BONUS, MOST_BONUS, default=0, label="Bonus")


class CombineForm(WhoForm):
    combine = OneOf([Cost.BONUS, Cost.REACTION], required=False, label="Combine with")


class HelpForm(CombineForm, LuckForm):
    whom = Keys(label="Target")


class AttackForm(HelpForm, SpreadForm):
    manoeuvre = OneOf(Manoeuvre, default=Manoeuvre.ATTACK.value)
    stealth = EdgeField()
    charge_dc = Whole(0, MOST_SCORE, default=CHARGE_DC, label="Charge DC")


class CastForm(CombineForm, LuckForm):
    spell_id = Id(label="Spell")
    whom = Keys(required=False, label="Target")


class TrialForm(WhoForm, LuckForm):
    abilities = forms.MultipleChoiceField(
        choices=[(ability.value, ability.name) for ability in Ability],
        error_messages={"required": "Choose at least one."},
    )
    topic = Line(required=False, label="About")


class AskForm(TrialForm):
    dc = Whole(0, MOST_SCORE, required=False, label="DC")


class CheckForm(AskForm):
    secret = Switch()


class ContestForm(TrialForm):
    whom = Keys(label="Opponent")
    against = OneOf(Ability, required=False)
    secret = Switch()


class AnswerForm(LuckForm):
    ability = OneOf(Ability, required=False)


class PrepareForm(WhoForm):
    trigger = Line(max_length=TRIGGER)


class DoForm(CombineForm):
    text = Line(max_length=TRIGGER, required=False)
    small = Switch()


class StanceForm(WhoForm):
    value = OneOf(Stance, label="Stance")


class MindForm(WhoForm):
    value = Id(required=False, label="State of mind")


class RestForm(forms.Form):
    who = Keys(required=False)
    long = Switch()


class PoolForm(WhomForm):
    pool = OneOf(Reach, default=Reach.ORDINARY.value)


class SwapForm(forms.Form):
    who = forms.RegexField(f"^{KEY}$", label="Combatant")


class BendForm(forms.Form):
    text = Text(max_length=campaign_limits.NOTE, label="How the rules bend")


class RerollForm(forms.Form):
    roll = Whole(0, 9999)


class BypassForm(forms.Form):
    blow = Whole(0, 9999, default=0)


class LibraryForm(forms.Form):
    name = Line()
    like = Id(required=False)
