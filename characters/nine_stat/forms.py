from typing import Any

from django import forms

from campaigns.fields import Editable, Id, Line, Readable, Switch, Whole
from characters import limits
from characters.forms import CHARACTER_FIELDS, ITEM_FIELDS, HiringForm, RankField
from characters.models import Rank
from characters.nine_stat.creation import Calling
from rules.formula import read_formula
from rules.nine_stat.creature import POOLS, STATS

MOST_SCORE = 99
MOST_BONUS = 30
USUAL_SCORE = 10


def stat_field(name: str, default: int | None = None) -> Whole:
    least, most = int(name == "vitality"), limits.HP if name in POOLS else MOST_SCORE
    return Whole(least, most, default=default, label=name.capitalize())


def bonus_field() -> Whole:
    return Whole(-MOST_BONUS, MOST_BONUS, default=0)


STAT_FIELDS = {name: Editable(name, stat_field(name)) for name in STATS} | {
    "shield": Editable("shield", Switch())
}
SHEET_FIELDS = {
    **CHARACTER_FIELDS,
    **STAT_FIELDS,
    "class_name": Editable("class", Line(required=False)),
    "race": Editable("race", Line(required=False)),
}
WEAPON_FIELDS = {
    "dex_bonus": Editable("DEX bonus", bonus_field()),
    "str_bonus": Editable("STR bonus", bonus_field()),
    "success": Editable("success dice", Readable(read_formula)),
    "failure": Editable("failure dice", Readable(read_formula)),
    "parry": Editable("parry dice", Readable(read_formula)),
    "light": Editable("light", Switch()),
}
GEAR_FIELDS = ITEM_FIELDS | WEAPON_FIELDS


class CallingForm(forms.Form):
    """Leaves a Calling under "calling", in place of its own fields."""

    class_name = Line(required=False, label="Class")
    race = Line(required=False)
    level = Whole(0, limits.LEVEL, default=1)
    shield = Switch()
    weapon_id = Id(required=False, label="Weapon")
    rank = RankField(default=Rank.FRONT)

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        self.fields |= {name: stat_field(name, USUAL_SCORE) for name in STATS}

    def clean(self) -> dict[str, Any]:
        given = self.cleaned_data
        if not self.errors:
            stats = {name: given.pop(name) for name in STATS}
            given["calling"] = Calling(stats, **{n: given.pop(n) for n in CallingForm.base_fields})
        return given


class CharacterForm(CallingForm):
    name = Line(required=False)
    owner_id = Id(required=False, label="Player")


class HireForm(CallingForm, HiringForm):
    pass


class ChoiceForm(forms.Form):
    value = Id(label="Choice")


class LearnForm(ChoiceForm):
    activate = Switch()
