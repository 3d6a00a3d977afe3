"""A class and a level, however they are written: F3, (Ftr3), Cleric 5, 2nd-level thief."""

import re
from dataclasses import dataclass

from rules.three_stat.classes import NORMAL_HUMAN

_CLASSES = {
    "Fighter": "fighter|fighting[- ]man|warrior|ftr|fgt|f",
    "Cleric": "cleric|priestess|priest|clr|cl|c|p",
    "Magic-User": "magic[- ]?user|wizard|mage|wiz|m-u|mu|m",
    "Thief": "thief|thieves|thf|th|t",
    "Dwarf": "dwarf|dw|d",
    "Elf": "elf|e",
    "Halfling": "halfling|hobbit|h",
}
# Classes that this game lacks, and the class whose column is nearest.
_COUSINS = {
    "Fighter": "ranger|paladin|barbarian|knight|rgr|rng|pal|bbn",
    "Cleric": "druid|monk|drd|mnk",
    "Magic-User": "illusionist|necromancer|sorcerer|ill",
    "Thief": "assassin|bard|acrobat|asn|brd",
}
_ANY = "|".join([*_COUSINS.values(), *_CLASSES.values()])
_FORMS = tuple(
    re.compile(form, re.IGNORECASE)
    for form in (
        rf"\b(?P<level>[0-9]{{1,2}})(?:st|nd|rd|th)?[- ](?:level|lvl) "
        rf"(?:\w+ )??(?P<word>{_ANY})s?\b",
        rf"\b(?:level|lvl) (?P<level>[0-9]{{1,2}}),? (?:\w+ )??(?P<word>{_ANY})s?\b",
        rf"(?<![\w'’])(?P<word>{_ANY})(?:,? (?:level|lvl) |: | ?)(?P<level>[0-9]{{1,2}})(?![\w+-])",
    )
)


@dataclass(frozen=True)
class Calling:
    """`printed` is kept only for a class that this game does not have."""

    class_name: str
    level: int
    printed: str = ""


def find_calling(text: str) -> Calling | None:
    for found in (found for form in _FORMS for found in form.finditer(text)):
        word, level = found["word"], int(found["level"])
        if len(word) <= 2 and (word.islower() or word in ("CL", "Cl ")):
            continue
        for classes in (_CLASSES, _COUSINS):
            for name, spellings in classes.items():
                if re.fullmatch(spellings, word, re.IGNORECASE):
                    printed = word if classes is _COUSINS else ""
                    return Calling(name if level else NORMAL_HUMAN.name, level, printed)
    if re.search(r"(?:^|[(,;] ?)(?:N[MH]|(?i:(?:0|zero)[- ]level|level 0))\b", text):
        return Calling(NORMAL_HUMAN.name, 0)
    return None
