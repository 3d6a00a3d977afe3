import re
from typing import Any

from django import forms

from campaigns import limits as campaign_limits
from campaigns.fields import Editable, Id, Line, OneOf, Read, Several, Switch, Tally, Text, Whole
from characters import limits
from characters.models import Rank
from rules.catalogue import MOST_OF_ONE, read_gear
from rules.encumbrance import COINS, Kind
from rules.loot.hoard import MOST_VALUE

HOLDER = "[ck]?[0-9]{1,10}"


class RankField(Whole):
    def __init__(self, *, default: int | None = None) -> None:
        super().__init__(min(Rank.values), max(Rank.values), default=default)


class HolderKey(forms.RegexField):
    def __init__(self, pattern: str = HOLDER, **options: Any) -> None:
        errors = {"invalid": "Name a character like c12, or a carrier like k3."}
        super().__init__(f"^(?:{pattern})$", strip=True, error_messages=errors, **options)


class Holders(Several):
    pattern, advice = HOLDER, "Name characters like c12, and carriers like k3."


CHARACTER_FIELDS = {
    "name": Editable("name", Line()),
    "class_name": Editable("class", Line()),
    "level": Editable("level", Whole(0, limits.LEVEL)),
    "xp": Editable("XP", Tally()),
    "share": Editable("share, in percent", Whole(0, limits.SHARE, required=False)),
    "notes": Editable(
        "notes", Text(max_length=campaign_limits.LONG_TEXT, required=False, strip=False)
    ),
}
ITEM_FIELDS = {
    "name": Editable("name", Line()),
    "kind": Editable("slot", OneOf(Kind)),
    "bundle": Editable("number per slot", Whole(1, MOST_OF_ONE)),
    "armour": Editable("AC", Whole(0, 9)),
    "weight": Editable("weight", Whole(0, MOST_OF_ONE)),
    "value": Editable("value", Whole(0, MOST_VALUE, default=0)),
}


class HiringForm(forms.Form):
    employer_id = Id(label="Employer")
    count = Whole(1, limits.HIRED_AT_ONCE, label="How many")
    names = Text(max_length=campaign_limits.NOTE, required=False)

    def clean_names(self) -> list[str]:
        parts = re.split(r"[,;\n]", self.cleaned_data["names"])
        names = [Line().clean(part) for part in parts if part.strip()]
        if len(names) > limits.HIRED_AT_ONCE:
            raise forms.ValidationError(f"Hire at most {limits.HIRED_AT_ONCE} at once.")
        return names


class OwnerForm(forms.Form):
    value = Id(required=False, label="Player")


class EmployerForm(forms.Form):
    value = Id(required=False, label="Employer")


class RankForm(forms.Form):
    value = RankField()


class RetireForm(forms.Form):
    retired = Switch()


class ItemForm(forms.Form):
    gear = Read(read_gear, label="Item")
    kind = OneOf(Kind, required=False, label="Slot")


class CountForm(forms.Form):
    count = Whole(1, MOST_OF_ONE, required=False, label="How many")


class GiveForm(CountForm):
    to = HolderKey(label="Give to")


class CoinForm(forms.Form):
    field = OneOf(COINS, label="Coin")


class JournalForm(forms.Form):
    before = Id(required=False)
    character = Id(required=False)
