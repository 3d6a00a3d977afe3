from collections.abc import Callable
from typing import Any

from django import forms

from campaigns.fields import Editable, Id, Line, OneOf, Readable, Switch, Tally, Text, Whole
from campaigns.limits import NOTE, REMARK
from characters import limits
from characters.forms import (
    CHARACTER_FIELDS,
    ITEM_FIELDS,
    HiringForm,
    HolderKey,
    Holders,
    RankField,
)
from characters.models import Rank
from characters.three_stat.creation import Calling
from characters.three_stat.marching import STEPS
from rules.dice import MOST_DICE
from rules.formula import read_formula
from rules.three_stat.classes import CLASSES, NORMAL_HUMAN, Class, Column, known_class
from rules.three_stat.conversion import points
from rules.three_stat.creation import Scores
from rules.three_stat.delving import FLAMES
from rules.three_stat.effects import Saving
from rules.three_stat.kits import KITS, usual_kit, usual_rank
from rules.three_stat.meeting import USUAL_WAGE
from rules.three_stat.spells import TOP_SPELL_LEVEL, School, duration_at, points_at

MOST_SCORE = 9
MOST_MODIFIER = 6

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
    "wage": Editable("wage", Whole(0, limits.WAGE, default=0)),
    "back_pay": Editable("back pay", Tally()),
    "died_where": Editable("place of death", Line(required=False)),
    "died_how": Editable("manner of death", Line(max_length=REMARK, required=False)),
}
GEAR_FIELDS = ITEM_FIELDS | {
    "potency": Editable("dice", Readable(points, required=False)),
    "harms": Editable("does damage", Switch()),
}


def _at_any_level(reader: Callable[[str, int], object]) -> Readable:
    return Readable(lambda text: [reader(text, n) for n in (1, limits.LEVEL)], required=False)


SPELL_FIELDS = {
    "name": Editable("name", Line()),
    "school": Editable("list", OneOf(School)),
    "level": Editable("level", Whole(1, TOP_SPELL_LEVEL)),
    "dice": Editable("original dice", _at_any_level(points_at)),
    "heals": Editable("heals", Switch()),
    "ignores_armour": Editable("ignores armour", Switch()),
    "saving": Editable("save", OneOf(Saving)),
    "condition": Editable("condition", Line(required=False)),
    "lasts": Editable("lasts", _at_any_level(duration_at)),
    "helpless": Editable("cannot act", Switch()),
    "most": Editable("most subjects", Readable(read_formula, required=False)),
    "total_hd": Editable("total HD", Readable(read_formula, required=False)),
    "most_hd": Editable("most HD each", Whole(0, MOST_DICE, default=0)),
    "text": Editable("notes", Text(max_length=NOTE, required=False)),
}


class RankOrUsual(RankField):
    def clean(self, value: Any) -> Any:
        return None if value == "usual" else super().clean(value)


class CallingForm(forms.Form):
    """Leaves a Calling under "calling", in place of its own fields."""

    usual_class = CLASSES["Fighter"]

    class_name = OneOf(CLASSES, required=False, label="Class")
    custom_class = Line(required=False)
    column = OneOf(Column, default=Column.FIGHTER, label="CB column")
    level = Whole(0, limits.LEVEL, required=False)
    kit = OneOf(["class", "none", *KITS], default="class", label="Gear")
    rank = RankOrUsual(default=Rank.FRONT)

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
        outfit = kit if kit in KITS else usual_kit(of_class)
        gear = () if kit == "none" else KITS[outfit]
        level = of_class.first_level if level is None else level
        given["calling"] = Calling(of_class, level, gear, given.pop("rank") or usual_rank(outfit))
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

    wage = Whole(0, limits.WAGE, default=USUAL_WAGE)
    share = Whole(0, limits.SHARE, required=False)
    offer = Whole(-MOST_MODIFIER, MOST_MODIFIER, required=False)


class TwosForm(forms.Form):
    take = Switch()


class MarchForm(forms.Form):
    whom = Holders(label="Who")
    rank = Whole(0, max(Rank.values), required=False)
    before = HolderKey(required=False)
    step = OneOf(STEPS, required=False)


class NameForm(forms.Form):
    name = Line()


class KindleForm(forms.Form):
    flame = OneOf(FLAMES, default="torch")
    who = Holders(required=False)


class HeirForm(forms.Form):
    to = Id(label="Who takes over")


class InscribeForm(forms.Form):
    slug = Line(label="Spell")


class SpellForm(NameForm):
    school = OneOf(School, default=School.MAGIC_USER, label="List")
    level = Whole(1, TOP_SPELL_LEVEL, default=1)


class CopiesForm(forms.Form):
    by = Whole(-limits.COPIES, limits.COPIES, label="Copies")
