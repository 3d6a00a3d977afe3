import re
from typing import Any

from django import forms

from campaigns.fields import Editable, Line, Read, Switch, Whole
from combat import limits
from rules.clock import read_duration
from rules.conditions import affliction

ENCOUNTER_FIELDS = {"name": Editable("name", Line())}
KEY = r"[cfg][0-9]{1,18}"


class Keys(forms.Field):
    """Combatants: c12 is a character, f7 a foe and g3 a whole group."""

    widget = forms.MultipleHiddenInput
    default_error_messages = {"required": "Choose somebody first."}

    def to_python(self, value: Any) -> list[str]:
        keys = " ".join(value or ()).split()
        if not all(re.fullmatch(KEY, key) for key in keys):
            raise forms.ValidationError("Combatants are named like c12, f7 or g3.")
        return keys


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


class HiddenForm(forms.Form):
    hidden = Switch()


class SharedForm(forms.Form):
    shared = Switch()
