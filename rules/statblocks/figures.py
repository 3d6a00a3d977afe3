"""Each field's text converted, with a doubt wherever the reading is a choice."""

import re

from rules.errors import Unreadable
from rules.statblocks.abilities import NOT_A_BLOW
from rules.statblocks.monster import Doubt
from rules.three_stat import conversion
from rules.three_stat.morale import NEVER_CHECKS, NEVER_FIGHTS

_DIE = r"[0-9]*d[0-9]+(?:[+-][0-9]+)?"
_HIT_DICE = re.compile(r"(?:[^,;(]|\([^()]*\))*")
_CHOICE = r"(?:[0-9]{1,2}(?:[+/-][0-9])?|½)\**+"
_CHOICES = re.compile(
    rf"{_CHOICE}(?:(?:,? (?:or|and|to) |, ?){_CHOICE})++"
    r"(?= ?(?:$|[,;(]|\.(?![0-9])|(?i:HD|dice|hit dice|by|as|depending|according)\b))"
)
# Matched against a routine in lower case, with "_" for each bracket. The first that fits is told.
_ATTACK_DOUBTS = {
    r"^(?:none|nil|no\b|0\b|n/a|-$)": "The book gives no attack; the least here is 1.",
    r"^(?:1 )?(?:special|varies|variable|see\b)": "The attack is special, and counted as 1.",
    r"^[0-9]+ ?(?:-|to|or) ?[0-9]+(?: ?[x×]| [a-z]+s\b|$)": "The number varies; this is the least.",
    r"^[0-9]*d[0-9]+ [a-z]+s\b": "The number of attacks is rolled; it is counted as 1.",
    r"^[0-9] ?/ ?[0-9](?![0-9d/-])": "This is read as attacks per round, rounded down.",
    r"^[^\[]*\bor\b.*, (?!see)": "No attack after “or” is counted, though some may belong.",
    r"^[^\[]*, .* or [0-9]": "“Or” may replace one attack or all; those before it count.",
    r"[0-9] [a-z]+ [a-z]+ (?:to|into) ": "An ability seems to be counted as an attack.",
    r"[a-z] (?:\+|plus) (?:[0-9]+ )?[a-z]": "What is added may or may not be a further attack.",
    r"^[0-9]+ ?[x×]? [a-z]+/[a-z]+\b(?!/)": "“/” may part two attacks, or two names for one.",
    r"_ (?!or |and |plus )[0-9a-z][0-9a-z× ]* _": "No “and” or “or” parts these; all count.",
    r"(?:^|, |and )(?:claws|bites|talons|tentacles)(?! ?[x×])": "The book does not say how many.",
}


def read_hit_dice(printed: str, doubts: list[Doubt]) -> tuple[str, int]:
    """Raises Unreadable where there is no figure."""
    printed = re.sub(r" ?\([^()]*(?i:hp|hit point)[^()]*\)", "", printed).strip()
    found = _choices(printed) or _HIT_DICE.match(printed)
    printed = found[0].strip() if found else ""
    if hit_points := conversion.HIT_POINTS.match(printed):
        return printed, _of_hit_points(hit_points, doubts)
    hd = conversion.hit_dice(printed)
    if offers_a_choice(printed):
        doubts.append(Doubt("hd", f"The book offers HD {printed}; this is the lowest."))
        # XP goes by the asterisks, so those of the other choices must not be kept.
        if len(re.findall(r"\*+", printed)) > 1:
            printed = re.split(r",| (?:or|and|to) ", printed)[0]
    elif re.match(r"[0-9]+\** [0-9]+(?![0-9d/-]| ?(?:hp|['’(]))", printed):
        doubts.append(Doubt("hd", f"“{printed}” has more than one figure; this is the first."))
    return printed, hd


def offers_a_choice(printed_hd: str) -> bool:
    """True of "3 to 7" and "8, 12 or 16", and not of "1-1" or "1/2"."""
    span = re.match(r"([0-9]+)\** ?(-|to|/|or) ?([0-9]+)", printed_hd)
    if span and int(span[3]) > int(span[1]):
        return span[2] != "/" or conversion.hit_dice(printed_hd) > 1 or bool(_choices(printed_hd))
    return bool(_choices(printed_hd))


def _choices(printed: str) -> re.Match[str] | None:
    """A rising list of Hit Dice. In "2, 9 hp" and "1, 2 attacks" the second figure is not one."""
    found = _CHOICES.match(printed)
    wholes = re.findall(r"(?:^|(?<=,)|(?<=[,a-z] ))[0-9]+", found[0]) if found else []
    return found if wholes == sorted(wholes, key=int) else None


def _of_hit_points(printed: re.Match[str], doubts: list[Doubt]) -> int:
    """The ruling takes the leading number even here, so the likelier figure is only offered."""
    said = f"The Hit Dice are given as hit points, “{printed[0]}”."
    likely = conversion.dice_behind(int(printed[1]))
    try:
        hd = conversion.hit_dice(printed.string)
    except Unreadable as error:
        raise Unreadable(f"{said} {error} That many hit points suit “HD {likely}”.") from None
    offer = "" if printed[2] or likely == hd else f" That many hit points would suit HD {likely}."
    doubts.append(Doubt("hd", f"{said} The leading number counts, so this is HD {hd}.{offer}"))
    return hd


def read_armour(printed: str, doubts: list[Doubt]) -> int:
    if not re.match(r"\D{0,16}[0-9]", printed):
        doubts.append(Doubt("ac", f"“{printed}” gives no Armour Class; taken as unarmoured."))
        return 0
    ac = conversion.armour_class(printed)
    # "14 (11)" is with armour and without, and "(+1 shield)" is no Armour Class at all.
    figures = re.sub(r"^([0-9]{2}) \([0-9]{2}\)", r"\1", re.split(r";|\S*[0-9]d[0-9]", printed)[0])
    others = re.findall(r"(?<![\w+])-?[0-9]{1,2}(?![\w'’%])", figures)
    if any(conversion.armour_class(other) != ac for other in others if printed[0] != "["):
        doubts.append(
            Doubt("ac", f"The figures in “{printed}” convert differently; this is AC {ac}.")
        )
    return ac


def read_attacks(printed: str, damage: str, doubts: list[Doubt]) -> tuple[str, int]:
    """Without a routine, each roll of damage is an attack. Raises Unreadable past the limit."""
    rolls = [
        roll
        for roll in conversion.split_outside_brackets(
            re.compile("/"), conversion.routines(damage)[0]
        )
        if roll and not roll.startswith(("round", "rd", "turn"))
    ]
    if not printed:
        if not damage:
            doubts.append(Doubt("attacks", "No attacks are printed; taken as 1."))
            return "", 1
        if not re.fullmatch(rf"(?:{_DIE}|[0-9]+-[0-9]+|[/ ])+", damage):
            doubts.append(Doubt("attacks", f"The attacks are counted from the damage, “{damage}”."))
        flat = all(roll.isdecimal() for roll in rolls) or any(
            r.isdecimal() and r != "1" for r in rolls
        )
        printed = f"{len(rolls)} ({damage})" if flat else damage
        return printed, conversion.attack_count(printed)
    count = conversion.attack_count(printed)
    bare = re.sub(r"\([^()]*\)", "_", printed.lower())
    messages = [message for pattern, message in _ATTACK_DOUBTS.items() if re.search(pattern, bare)]
    first = conversion.attacks_of(conversion.routines(printed)[0])
    unarmed = [part for part in first if NOT_A_BLOW.search(part) and not re.search(_DIE, part)]
    if unarmed:
        messages.append(f"“{unarmed[0]}” is counted as an attack, though it may be no blow.")
    if len(rolls) > count and "or" not in printed.split():
        messages.append(f"The damage has {len(rolls)} rolls, but the attacks come to {count}.")
    stated = re.fullmatch(rf"[0-9]+ {_DIE}((?:/{_DIE})+)", printed)
    if stated and stated[1].count("/") + 1 != count:
        messages.append(f"The rolls of damage in “{printed}” do not come to {count}.")
    doubts += [Doubt("attacks", message) for message in messages[:1]]
    return printed, count


def read_morale(printed: str, doubts: list[Doubt]) -> int | None:
    found = re.search(r"([+-]?)([0-9]{1,3})(?:-[0-9]+)? ?(%?)", printed)
    if not found:
        return None
    score = int(found[2])
    if found[3] or score > 20:
        morale, scale = conversion.morale_of_chance(score), "a percentage"
    elif score > NEVER_CHECKS or re.match(r"[A-Za-z]+ \([0-9]", printed):
        morale, scale = max(NEVER_FIGHTS, round(score * NEVER_CHECKS / 20)), "out of 20"
    elif found[1] or score < NEVER_FIGHTS:
        doubts.append(Doubt("morale", f"“{printed}” is not a score from 2 to 12; left empty."))
        return None
    else:
        return score
    doubts.append(Doubt("morale", f"“{printed}” is read as {scale}, which is {morale} on 2d6."))
    return morale


def read_xp(xp: str, challenge: str) -> int | None:
    """`challenge` is a level and the XP together, as in "3/60"."""
    printed = xp or challenge.partition("/")[2]
    found = re.match(r" ?([0-9]{1,3}(?:[,. ][0-9]{3}(?![0-9]))+|[0-9]{1,7})", printed[:20])
    return int(re.sub(r"\D", "", found[1])) if found else None
