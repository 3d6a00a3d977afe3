import re
from typing import Any

from django import forms

from campaigns.fields import Editable, ExtraDice, Id, Line, OneOf, Read, Readable, Switch, Whole
from characters.three_stat.forms import MOST_SCORE
from combat import limits
from combat.forms import AfflictionForm, Keys
from combat.models import ThreeStatMonster
from rules.clock import read_duration
from rules.dice import MOST_DICE
from rules.three_stat import conversion
from rules.three_stat.classes import CLASSES
from rules.three_stat.creation import Scores
from rules.three_stat.effects import Effect, Saving

GROUP_FIELDS = {
    "name": Editable("name of one", Line()),
    "plural": Editable("name of many", Line()),
    "hd": Editable("HD", Readable(conversion.hit_dice)),
    "armour": Editable("AC", Whole(0, 9)),
    "attacks": Editable("attacks", Readable(conversion.attack_count)),
    "rider": Editable("rider", Line(required=False)),
    "rider_lasts": Editable("rider’s duration", Readable(read_duration, required=False)),
    **{name: Editable(name.upper(), Whole(1, MOST_SCORE)) for name in Scores._fields},
}


class FoesForm(forms.Form):
    encounter_id = Id(required=False, label="Encounter")
    name = Line(label="Foes")
    hd = Readable(conversion.hit_dice, required=False, label="HD")
    armour = Whole(0, 9, default=0, label="AC")
    printed_ac = Read(conversion.armour_class, required=False, label="Printed AC")
    attacks = Readable(conversion.attack_count, required=False)
    rider = Line(required=False)
    rider_lasts = Readable(read_duration, required=False, label="Rider lasts")
    class_name = OneOf(CLASSES, required=False, label="Class")
    phy = Whole(1, MOST_SCORE, default=2, label="PHY")
    men = Whole(1, MOST_SCORE, default=2, label="MEN")
    spr = Whole(1, MOST_SCORE, default=2, label="SPR")
    in_sight = Switch()

    def clean(self) -> dict[str, Any]:
        given = self.cleaned_data
        if self.errors:
            return given
        counted = re.fullmatch(r"([0-9]+)(?: ?[x×])?(?: (.+))?", given["name"])
        count, name = (int(counted[1]), counted[2]) if counted else (1, given["name"])
        if not name or re.match(r"[0-9]*d[0-9]", name) or not 1 <= count <= limits.FOES:
            raise forms.ValidationError(
                f"Foes: give a number from 1 to {limits.FOES} and a name, like 14 goblins."
            )
        monster = ThreeStatMonster(
            hd=given["hd"] or "1",
            armour=given["armour"] if given["printed_ac"] is None else given["printed_ac"],
            attacks=given["attacks"] or "1",
            **{key: given[key] for key in ("rider", "rider_lasts", "class_name", *Scores._fields)},
        )
        placing = {"hidden": not given["in_sight"], "encounter_id": given["encounter_id"]}
        return {"name": name, "count": count, "monster": monster, **placing}


class ReinforceForm(forms.Form):
    count = Whole(1, limits.FOES, default=1, label="How many")


class InitiativeStyleForm(forms.Form):
    individual = Switch()


class RollersForm(forms.Form):
    who = Keys()
    extra = ExtraDice()


class AttackForm(RollersForm):
    whom = Keys(required=False, label="Target")
    spread = OneOf(["spread", "focus"], required=False)

    def clean_spread(self) -> bool | None:
        return self.cleaned_data["spread"] == "spread" if self.cleaned_data["spread"] else None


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
