"""From a B/X book's figures to this game's."""

import re
from itertools import product

from rules.dice import MOST_DICE
from rules.errors import Unreadable
from rules.formula import read_formula

MOST_ATTACKS = 20
_NUMBERS = (
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen twenty"
)
NUMBER_WORDS = {word: number for number, word in enumerate(_NUMBERS.split(), start=1)}
HIT_POINTS = re.compile(
    r"([0-9]{1,4})(d[0-9]+|-[0-9]+)? ?(?:h\.?p|hit ?points?|points?|pts?)\b", re.IGNORECASE
)
_DASHES = str.maketrans("−–—", "---")
_LIMB = r"(?:bite|claw|talon|tail|sting|horn|gore|beak|hoo[fv]|kick|fist|tentacle|weapon|butt)"
_DAMAGE = r"[0-9]*d[0-9]+|[0-9]+-[0-9]+"
_BRACKETED = re.compile(r"\([^()]*\)")
_NEXT_ATTACK = re.compile(
    rf"[,;&]|\b(?:and|then)\b|(?<=\S) ?(?:\+|\bplus\b) ?(?=(?:[0-9]+ )?{_LIMB}|[0-9]+ ?[x×] )"
    rf"|(?<=[a-z]{{3}}) (?=[0-9]+ {_LIMB})|(?<=\)) (?=(?:[0-9]+ ?[x×]? ?)?[a-z][a-z ]{{1,20}}\()"
    r"(?!plus|with|at\b|for\b)"
)
# "3: claws and bite", "3 1d8/1d8/1d10" and "3 claw/claw/bite" all begin with their total.
_STATED_TOTAL = (
    rf"([0-9]{{1,6}})(?: ?[,;:-] ?[a-z]{{2}}| (?:@ ?|at |for )?(?:{_DAMAGE})[^a-z,]*/"
    r"|(?<!^1) [a-z]+(?<!s)/[a-z]+/| [0-9] [a-z]{3})"
)
_REMARK = re.compile(
    r"(?:see|but|each|all|if|on|at|as|by|with|save|range|plus|per|both|to)\b"
    r"|[+-] ?[0-9]*(?:$| to | dam| dmg)|(?:poison|paralysis|disease|petrification)$"
)


def hit_dice(printed: str) -> int:
    """The leading whole number, at least 1. Of a range, that is the lowest."""
    text = printed.translate(_DASHES).strip()
    if re.match(r"[½¼⅓¾⅛<]|(?:1/[2-8]|2/3|3/[48])(?![0-9/])|\.[0-9]|d[0-9]|1 ?d", text):
        return 1
    leading = re.match(r"[0-9]{1,6}", text)
    if not leading:
        raise Unreadable(f"“{printed}” is not a number of Hit Dice. Try 2, 4+1 or 1-1.")
    if int(leading[0]) > MOST_DICE:
        raise Unreadable(f"A monster has at most {MOST_DICE} Hit Dice.")
    return max(1, int(leading[0]))


def dice_behind(hit_points: int) -> int:
    """For a block that prints no HD. The book's die, a d8, averages four and a half."""
    return max(1, round(hit_points / 4.5))


def armour_class(printed: str) -> int:
    """Read "6 [13]", "6", "[13]" or "15". Descending decides where both are printed."""
    text = printed.translate(_DASHES)
    first = re.search(r"(\[ ?)?(-?[0-9]{1,6})(?: ?([\[(/]) ?(-?[0-9]{1,2}) ?(?:[\])]|$))?", text)
    if not first:
        raise Unreadable(f"“{printed}” is not an Armour Class. Try 6, 14 or 6 [13].")
    number = int(first[2])
    if number > 10 and first[4]:
        other = int(first[4])
        # The two scales add up to 19 or 20. Any other second figure is the AC without armour.
        if other <= 10 and (first[3] == "[" or number + other in (19, 20)):
            number = other
    elif first[1] and number > 0:
        return (number >= 14) + (number >= 17)
    if number > 10:
        return (number >= 14) + (number >= 17)
    return (number <= 5) + (number <= 2)


def routines(printed: str) -> list[str]:
    """The alternatives either side of each "or" that is not in round brackets."""
    return split_outside_brackets(re.compile(r"\bor\b"), " ".join(printed.lower().split()))


def attacks_of(routine: str) -> list[str]:
    """Each kind of attack in a routine, with its number and its damage."""
    attacks: list[str] = []
    for part in split_outside_brackets(_NEXT_ATTACK, routine.translate(_DASHES)):
        part = re.sub(r"^[a-z]+:? (?=[0-9]+ ?[x×] [a-z])", "", part.strip(" []."))
        named_before = bool(attacks) and not re.match(_DAMAGE, attacks[-1])
        its_damage = named_before and re.match(rf"(?:{_DAMAGE})(?! ?[x×] | {_LIMB})|\(", part)
        if not part or its_damage or (attacks and _REMARK.match(part)):
            continue
        # In "1 × tusk/bite" the stroke is a choice, and in "1/round" a rate.
        choice = re.match(r"[0-9]+ ?[x×]|1 [a-z](?![a-z]*/[a-z]+/)", part)
        stroke = r"/(?= ?[0-9]+ ?[x×]? ?[a-z]{2})" if choice else "/"
        pieces = split_outside_brackets(re.compile(rf"{stroke}(?! ?(?:round|rd|day|turn))"), part)
        attacks += filter(None, pieces)
    return attacks


def attack_count(printed: str) -> int:
    """The total of the first routine: "2 × claw, 1 × bite" is 3, "1 × bite or breath" is 1."""
    routine = routines(printed)[0]
    if rate := re.fullmatch(r"([0-9]) ?/ ?([12])(?: rounds?)?(?: ?\(.*)?", routine):
        total = int(rate[1]) // int(rate[2])
    elif stated := re.match(_STATED_TOTAL, routine):
        total = int(stated[1])
    else:
        total = sum(map(_number_of, attacks_of(routine)))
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


def dice_of_range(low: int, high: int) -> str | None:
    """The dice behind an old book's "2-8" or "2-5": 2d4 and 1d4+1."""
    if not 0 <= low < high <= 1000:
        return None
    fits = [
        (count, sides)
        for sides in (6, 4, 8, 10, 12, 20, 3, 100, 2)
        if (count := (high - low) // (sides - 1)) * (sides - 1) == high - low
        and count <= min(max(low, 1), MOST_DICE)
    ]
    count, sides = min(
        fits, key=lambda fit: (fit[1] == 2, fit[0] != low, fit[0]), default=(1, high - low + 1)
    )
    return f"{count}d{sides}{low - count:+}".removesuffix("+0")


def morale_of_chance(percent: int) -> int:
    """The score whose chance of holding on 2d6 is nearest."""
    throws = [sum(faces) for faces in product(range(1, 7), repeat=2)]
    return min(
        range(2, 13), key=lambda score: abs(sum(t <= score for t in throws) / 36 - percent / 100)
    )


def split_outside_brackets(separator: re.Pattern[str], text: str) -> list[str]:
    masked, depth = [], 0
    for letter in text:
        depth = max(0, depth - (letter == ")"))
        masked.append("_" if depth else letter)
        depth += letter == "("
    pieces, start = [], 0
    for cut in separator.finditer("".join(masked)):
        pieces.append(text[start : cut.start()].strip())
        start = cut.end()
    return [*pieces, text[start:].strip()]


def _number_of(attack: str) -> int:
    bare = _BRACKETED.sub(" ", attack).strip()
    if re.fullmatch(rf"(?:{_DAMAGE})(?: ?[x×] ?10+)?", bare):
        return 1
    number = (
        re.match(r"([0-9]{1,6})(?:-[0-9]+(?= ?[x×] | [a-z]+s\b)|(?![0-9]|d[0-9]|-[0-9]))", bare)
        or re.search(r"(?<![a-z])[x×] ?([0-9]{1,6})(?![0-9d])", bare)
        or re.search(r"\((?:[x×] ?([0-9]{1,2})|([0-9]{1,2}) ?[x×])\)", attack)
    )
    if number:
        return int(number[1] or number[2])
    if each := re.search(rf"s \((?:{_DAMAGE})[^()/]*((?:/[^()/]+)+)\)", attack):
        return 1 + each[1].count("/")
    return NUMBER_WORDS.get(bare.partition(" ")[0], 1)
