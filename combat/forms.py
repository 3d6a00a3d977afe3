import re
from typing import Any

from django import forms

from campaigns.fields import Editable, Id, Line, OneOf, Read, Several, Switch, Whole
from combat import limits
from rules.clock import read_duration
from rules.conditions import affliction

ENCOUNTER_FIELDS = {"name": Editable("name", Line())}
GROUP_NAMES = {"name": Editable("one", Line()), "plural": Editable("many", Line())}
KEY = r"[cfg][0-9]{1,18}"


class Keys(Several):
    """Combatants: c12 is a character, f7 a foe and g3 a whole group."""

    pattern, advice = KEY, "Combatants are named like c12, f7 or g3."


class WhomForm(forms.Form):
    whom = Keys(label="Who")


class AfflictionForm(WhomForm):
    """Leaves an Affliction, or None, under "affliction" in place of its own fields."""

    condition = Line(required=False)
    lasts = Read(read_duration, required=False)
    helpless = Switch()

    def clean(self) -> dict[str, Any]:
        given = self.cleaned_data
        name, lasts = given.pop("condition", ""), given.pop("lasts", None)
        helpless = given.pop("helpless", False)
        given["affliction"] = affliction(name, lasts, helpless) if name else None
        return given


class ConditionForm(AfflictionForm):
    condition = Line()


class EndConditionForm(WhomForm):
    condition = Line()


class InitiativeForm(forms.Form):
    field = forms.RegexField(f"^{KEY}$", label="Combatant")
    value = Whole(-limits.INITIATIVE, limits.INITIATIVE, label="Initiative")


class DoneForm(forms.Form):
    who = Keys()
    round = Whole(0, 10**9, label="Round")


class ClockForm(forms.Form):
    duration = Read(read_duration, label="Time")


class PlacingForm(forms.Form):
    """How many foes, called what, and where they go."""

    encounter_id = Id(required=False, label="Encounter")
    name = Line(label="Foes")
    in_sight = Switch()

    def placing(self, *, nameless: bool = False) -> dict[str, Any]:
        given = self.cleaned_data
        counted = re.fullmatch(r"([0-9]+)(?: ?[x×])?(?: (.+))?", given["name"])
        count, name = (int(counted[1]), counted[2]) if counted else (1, given["name"])
        name = name or ""
        if (
            not (name or nameless)
            or re.match(r"[0-9]*d[0-9]", name)
            or not 1 <= count <= limits.FOES
        ):
            raise forms.ValidationError(
                f"Foes: give a number from 1 to {limits.FOES} and a name, like 14 goblins."
            )
        where = {"hidden": not given["in_sight"], "encounter_id": given["encounter_id"]}
        return {"name": name, "count": count, **where}


class ReinforceForm(forms.Form):
    count = Whole(1, limits.FOES, default=1, label="How many")


class SpreadForm(forms.Form):
    spread = OneOf(["spread", "focus"], required=False)

    def clean_spread(self) -> bool | None:
        return self.cleaned_data["spread"] == "spread" if self.cleaned_data["spread"] else None


class HiddenForm(forms.Form):
    hidden = Switch()


class SharedForm(forms.Form):
    shared = Switch()
