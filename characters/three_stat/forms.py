from typing import Any

from django import forms

from campaigns.fields import Editable, Id, Line, OneOf, Switch, Whole
from characters import limits
from characters.forms import CHARACTER_FIELDS, HiringForm, RankField
from characters.models import Rank
from characters.three_stat.creation import Calling
from rules.three_stat.classes import CLASSES, NORMAL_HUMAN, Class, Column, known_class
from rules.three_stat.creation import Scores
from rules.three_stat.kits import KITS

MOST_SCORE = 9

SHEET_FIELDS = CHARACTER_FIELDS | {
    "phy": Editable("PHY", Whole(1, MOST_SCORE)),
    "men": Editable("MEN", Whole(1, MOST_SCORE)),
    "spr": Editable("SPR", Whole(1, MOST_SCORE)),
    "column": Editable("CB column", OneOf(Column)),
    "speed": Editable("base movement", Whole(0, 999)),
    "loyalty": Editable("loyalty", Whole(2, 12)),
    "xp_modifier": Editable("XP modifier", Whole(-100, 100, default=0)),
    "max_hp_override": Editable("maximum HP by hand", Whole(1, limits.HP, required=False)),
    "armour_override": Editable("AC by hand", Whole(0, 9, required=False)),
    "cb_override": Editable("CB by hand", Whole(0, 20, required=False)),
}


class CallingForm(forms.Form):
    """Leaves a Calling under "calling", in place of its own fields."""

    usual_class = CLASSES["Fighter"]

    class_name = OneOf(CLASSES, required=False, label="Class")
    custom_class = Line(required=False)
    column = OneOf(Column, default=Column.FIGHTER, label="CB column")
    level = Whole(0, limits.LEVEL, required=False)
    kit = OneOf(["class", "none", *KITS], default="class", label="Gear")
    rank = RankField(default=Rank.FRONT)

    def clean(self) -> dict[str, Any]:
        given = self.cleaned_data
        if self.errors:
            return given
        column, custom, kit = (
            Column(given.pop("column")),
            given.pop("custom_class"),
            given.pop("kit"),
        )
        of_class = CLASSES.get(given.pop("class_name"), self.usual_class)
        if custom:
            of_class = known_class(custom) or Class(custom, column)
        level = given.pop("level")
        gear = (
            KITS.get(of_class.name, KITS[of_class.column]) if kit == "class" else KITS.get(kit, ())
        )
        level = of_class.first_level if level is None else level
        given["calling"] = Calling(of_class, level, gear, given.pop("rank"))
        return given


class CharacterForm(CallingForm):
    name = Line(required=False)
    call = Whole(1, 6, required=False)
    phy = Whole(1, MOST_SCORE, required=False, label="PHY")
    men = Whole(1, MOST_SCORE, required=False, label="MEN")
    spr = Whole(1, MOST_SCORE, required=False, label="SPR")
    gold = Whole(0, limits.COINS, required=False)
    owner_id = Id(required=False, label="Player")

    def clean(self) -> dict[str, Any]:
        given = super().clean()
        typed = [given.pop(ability, None) for ability in Scores._fields]
        if any(typed) and not all(typed) and not self.errors:
            raise forms.ValidationError("Type all three of PHY, MEN and SPR, or none to roll them.")
        return given | {"scores": Scores(*typed) if all(typed) else None}


class HireForm(CallingForm, HiringForm):
    usual_class = NORMAL_HUMAN


class TwosForm(forms.Form):
    take = Switch()
