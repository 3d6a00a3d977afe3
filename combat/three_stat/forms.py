from typing import Any

from django import forms

from campaigns.fields import Editable, ExtraDice, Id, Line, OneOf, Readable, Switch, Whole
from campaigns.limits import TALLY
from characters.three_stat.forms import MOST_MODIFIER
from combat.forms import AfflictionForm, Keys, SpreadForm
from combat.three_stat.morale import WAYS_OUT
from rules.dice import MOST_DICE
from rules.three_stat import conversion
from rules.three_stat.creation import Scores
from rules.three_stat.delving import Day
from rules.three_stat.effects import Effect, Saving
from rules.three_stat.initiative import Side
from rules.three_stat.meeting import SURPRISE_CHANCE

MOST_DAYS = 60

DELVE_FIELDS = {
    "place": Editable("place", Line(required=False)),
    "wandering_every": Editable("turns between checks", Whole(0, 144, default=0)),
    "wandering_chance": Editable("chance in 6", Whole(0, 6)),
    "daily_chance": Editable("daily chance in 6", Whole(0, 6)),
}


class InitiativeStyleForm(forms.Form):
    individual = Switch()


class StartForm(InitiativeStyleForm):
    surprises = Switch()
    reveal = Switch()


class NextForm(forms.Form):
    each_side = Switch()


class RollersForm(forms.Form):
    who = Keys()
    extra = ExtraDice()


class AttackForm(RollersForm, SpreadForm):
    whom = Keys(required=False, label="Target")
    shoot = Switch()


class SaveForm(RollersForm):
    whom = Keys(required=False, label="Source")
    source_dice = Whole(0, MOST_DICE, required=False)
    secret = Switch()


class AbilityForm(RollersForm):
    ability = OneOf(Scores._fields)
    secret = Switch()


class EffectForm(AfflictionForm):
    name = Line(required=False)
    printed = Readable(conversion.points, required=False, label="Dice")
    heals = Switch()
    saving = OneOf(Saving, default=Saving.NONE, label="Save")
    ignores_armour = Switch()
    source = Keys(required=False)
    source_dice = Whole(0, MOST_DICE, required=False)
    extra = ExtraDice()

    def clean(self) -> dict[str, Any]:
        given = super().clean()
        if self.errors:
            return given
        effect = Effect(
            points=conversion.points(given["printed"]) if given["printed"] else 0,
            heals=given.pop("heals"),
            saving=Saving(given.pop("saving")),
            ignores_armour=given.pop("ignores_armour"),
            affliction=given.pop("affliction"),
        )
        if not (effect.points or effect.affliction or effect.saving is not Saving.NONE):
            raise forms.ValidationError("Give it dice, like 5d6, or a save or a condition.")
        return given | {"effect": effect}


class UseForm(forms.Form):
    whom = Keys(required=False, label="On")


class CastForm(UseForm):
    book_id = Id(label="Spell")
    extra = ExtraDice()


class ModifierForm(forms.Form):
    modifier = Whole(-MOST_MODIFIER, MOST_MODIFIER, default=0)


class NerveForm(ModifierForm, UseForm):
    pass


class SideForm(forms.Form):
    side = OneOf([Side.PARTY, Side.FOES])


class WayForm(forms.Form):
    way = OneOf(WAYS_OUT)


class SurpriseForm(forms.Form):
    party = Whole(0, 6, default=SURPRISE_CHANCE, label="The party’s chance")
    foes = Whole(0, 6, default=SURPRISE_CHANCE, label="The foes’ chance")


class TurnForm(forms.Form):
    resting = Switch()


class DayForm(forms.Form):
    manner = OneOf(Day, default=Day.TRAVEL)
    days = Whole(1, MOST_DAYS, default=1)


class AwardForm(forms.Form):
    monsters = Whole(0, TALLY, required=False)
    treasure = Whole(0, TALLY, required=False)
    bonus = Whole(0, TALLY, default=0)
