import re
from dataclasses import replace
from typing import Any

from django import forms

from campaigns.fields import Editable, Id, Line, OneOf, Read, Readable, Switch, Text, Whole
from campaigns.limits import LONG_TEXT, NAME
from characters.three_stat.forms import MOST_SCORE
from combat import limits
from combat.bestiary.beasts import MOST_XP, beast_of
from combat.bestiary.summons import Call
from combat.forms import GROUP_NAMES
from combat.models import Beast
from rules.clock import read_duration
from rules.errors import Unreadable
from rules.formula import read_formula
from rules.statblocks import looks_like_statblock, read_module
from rules.three_stat import conversion
from rules.three_stat.classes import CLASSES
from rules.three_stat.creation import Scores
from rules.three_stat.morale import NEVER_CHECKS, NEVER_FIGHTS

_COUNT = r"[0-9]*d[0-9]+(?:[+-][0-9]+)?|[0-9]+ ?[-–] ?[0-9]+|[0-9]+"
_WORDS = conversion.NUMBER_WORDS | {"a": 1, "an": 1}
_WORD = "|".join(_WORDS)
_NEXT_NAME = re.compile(rf"[\n;]|(?:,? and|,| \+) (?=(?:{_COUNT}|{_WORD}) (?!heads))")
_ASK_AGAIN = f"Give a number from 1 to {limits.FOES} and a name, like 14 goblins or 2d4 wolves."


def read_count(text: str) -> str:
    """ "6", "2d4" or an old book's "2-8", as a formula."""
    if span := re.fullmatch(r"([0-9]{1,4}) ?[-–] ?([0-9]{1,4})", text):
        text = conversion.dice_of_range(int(span[1]), int(span[2])) or "0"
    formula = read_formula(text)
    if not formula.terms and not 1 <= formula.modifier <= limits.FOES:
        raise Unreadable(_ASK_AGAIN)
    return formula.text


FIGURE_FIELDS = {
    "hd": Editable("HD", Readable(conversion.hit_dice)),
    "armour": Editable("AC", Whole(0, 9)),
    "attacks": Editable("attacks", Readable(conversion.attack_count)),
    "morale": Editable("morale", Whole(NEVER_FIGHTS, NEVER_CHECKS)),
    "movement": Editable("movement", Line(required=False)),
    "xp": Editable("XP each", Whole(0, MOST_XP, required=False)),
    "rider": Editable("rider", Line(required=False)),
    "rider_lasts": Editable("rider’s duration", Readable(read_duration, required=False)),
    "class_name": Editable("class", OneOf(CLASSES, required=False)),
    **{name: Editable(name.upper(), Whole(1, MOST_SCORE)) for name in Scores._fields},
    "abilities": Editable("abilities", Text(max_length=LONG_TEXT, required=False)),
}
GROUP_FIELDS = GROUP_NAMES | FIGURE_FIELDS
BEAST_FIELDS = FIGURE_FIELDS | {
    "name": Editable("name", Line()),
    "count": Editable("number", Read(read_count)),
}


class Called(Text):
    """The one input. It leaves a Call."""

    def __init__(self, **options: Any) -> None:
        too_long = (
            f"Paste at most {limits.PASTE:,} characters at a time; that is %(show_value)d. "
            "The command “retinue convert” takes whole books."
        )
        super().__init__(
            max_length=limits.PASTE, error_messages={"max_length": too_long}, **options
        )

    def clean(self, value: Any) -> Call:
        text = super().clean(value)
        try:
            return _read_blocks(text) if looks_like_statblock(text) else _read_names(text)
        except Unreadable as error:
            raise forms.ValidationError(str(error)) from None


def _read_blocks(text: str) -> Call:
    reading = read_module(text)
    if not reading.monsters:
        raise Unreadable(" ".join(block.message for block in reading.unread[:3]))
    return Call(beasts=[beast_of(monster) for monster in reading.monsters], unread=reading.unread)


def _read_names(text: str) -> Call:
    """ "6 orcs, 2 ogres and a troll", or one to a line. "Rats, giant" is still one name."""
    parts = [part for part in _NEXT_NAME.split(text, maxsplit=limits.GROUPS) if part.strip()]
    first, *others = (_read_name(" ".join(part.split())) for part in parts or [text])
    return replace(first, also=others)


def _read_name(line: str) -> Call:
    if len(line) > NAME:
        raise Unreadable(
            f"That is too long for a name ({NAME} characters), and has no stat block in it. "
            "A block needs an Armour Class and Hit Dice, as in “Orc: AC 6, HD 1”."
        )
    # Only in lower case: Three Fingers is one man.
    line = re.sub(rf"^({_WORD}) ", lambda word: f"{_WORDS[word[1]]} ", line)
    line = re.sub(rf"^(.+) \(({_COUNT})\)$", r"\2 \1", line)
    counted = re.fullmatch(rf"({_COUNT})(?: ?[x×])?(?: (.+))?", line, re.IGNORECASE)
    if counted and not counted[2]:
        raise Unreadable(_ASK_AGAIN)
    return Call(read_count(counted[1]), counted[2]) if counted else Call(name=line)


class FoesForm(forms.Form):
    name = Called(label="Foes")
    encounter_id = Id(required=False, label="Encounter")
    in_sight = Switch()
    hd = Readable(conversion.hit_dice, required=False, label="HD")
    armour = Whole(0, 9, required=False, label="AC")
    printed_ac = Read(conversion.armour_class, required=False, label="Printed AC")
    attacks = Readable(conversion.attack_count, required=False)
    morale = Whole(NEVER_FIGHTS, NEVER_CHECKS, required=False)
    rider = Line(required=False)
    rider_lasts = Readable(read_duration, required=False, label="Rider lasts")
    class_name = OneOf(CLASSES, required=False, label="Class")
    phy = Whole(1, MOST_SCORE, required=False, label="PHY")
    men = Whole(1, MOST_SCORE, required=False, label="MEN")
    spr = Whole(1, MOST_SCORE, required=False, label="SPR")

    def clean(self) -> dict[str, Any]:
        given = self.cleaned_data
        if self.errors:
            return given
        if given["printed_ac"] is not None:
            given["armour"] = given["printed_ac"]
        typed = {name: given[name] for name in FIGURE_FIELDS if given.get(name) not in (None, "")}
        call = replace(given["name"], figures=typed)
        return {
            "call": call,
            "hidden": not given["in_sight"],
            "encounter_id": given["encounter_id"],
        }


class BeastsForm(forms.Form):
    text = Called(label="Monsters")

    def clean(self) -> dict[str, Any]:
        if self.errors:
            return self.cleaned_data
        call: Call = self.cleaned_data["text"]
        named = (call, *call.also)
        blanks = [Beast(name=c.name, count=c.count, hd="1", armour=0, attacks="1") for c in named]
        return {"beasts": call.beasts or blanks, "unread": call.unread}


class SummonForm(forms.Form):
    count = Read(read_count, required=False, label="How many")
    encounter_id = Id(required=False, label="Encounter")
    in_sight = Switch()
