"""From a B/X book's figures to this game's."""

import re

from rules.dice import MOST_DICE
from rules.errors import Unreadable
from rules.formula import read_formula

MOST_ATTACKS = 20
_DASHES = str.maketrans("−–—", "---")


def hit_dice(printed: str) -> int:
    """The leading whole number, at least 1. Of a range, that is the lowest."""
    text = printed.strip()
    if re.match(r"[½¼⅓¾]|[1-3]/[2-8](?![0-9/])", text):
        return 1
    leading = re.match(r"[0-9]+", text)
    if not leading:
        raise Unreadable(f"“{printed}” is not a number of Hit Dice. Try 2, 4+1 or 1-1.")
    if int(leading[0]) > MOST_DICE:
        raise Unreadable(f"A monster has at most {MOST_DICE} Hit Dice.")
    return max(1, int(leading[0]))


def armour_class(printed: str) -> int:
    """Read "6 [13]", "6", "[13]" or "15". Descending decides where both are printed."""
    text = printed.translate(_DASHES)
    if not (numbers := [int(number) for number in re.findall(r"-?[0-9]+", text)]):
        raise Unreadable(f"“{printed}” is not an Armour Class. Try 6, 14 or 6 [13].")
    if re.fullmatch(r"\s*\[\s*[0-9]+\s*\]\s*", text) or min(numbers[:2]) > 10:
        return (numbers[0] >= 14) + (numbers[0] >= 17)
    descending = next(number for number in numbers if number <= 10)
    return (descending <= 5) + (descending <= 2)


def attack_count(printed: str) -> int:
    """The total of the first routine: "2 × claw, 1 × bite" is 3, "1 × bite or breath" is 1."""
    without_damage = re.sub(r"\([^()]*\)", " ", printed.lower())
    routine = re.split(r"\bor\b", without_damage)[0]
    parts = [part.strip(" []") for part in re.split(r"[,/;&]|\band\b", routine)]
    total = sum(_attacks_in(part) for part in parts if part)
    if total > MOST_ATTACKS:
        raise Unreadable(f"A monster has at most {MOST_ATTACKS} attacks.")
    return max(1, total)


def points(printed: str) -> int:
    """Damage or healing: one point per die, modifiers dropped. A bare number is already points."""
    formula = read_formula(printed)
    if formula.terms:
        return sum(term.keep for term in formula.terms if term.times > 0)
    if not formula.text.isdecimal() or formula.modifier > MOST_DICE:
        raise Unreadable(f"Give “{printed}” as dice, like 5d6, or as points up to {MOST_DICE}.")
    return formula.modifier


def _attacks_in(part: str) -> int:
    number = re.match(r"([0-9]+)(?![0-9]|d[0-9]|-[0-9])", part) or re.search(
        r"[x×] ?([0-9]+)$", part
    )
    return int(number[1]) if number else 1
