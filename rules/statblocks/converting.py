"""One block's fields into a monster, or into the reason why not."""

import re

from rules.errors import Unreadable
from rules.statblocks import figures
from rules.statblocks.abilities import find_rider, listed_abilities, special_attacks
from rules.statblocks.blocks import LONGEST_FIELD, Block
from rules.statblocks.cleaning import one_line
from rules.statblocks.counting import read_count
from rules.statblocks.monster import Ability, Doubt, Field, Monster, Unread
from rules.statblocks.naming import Name
from rules.statblocks.npcs import Calling, find_calling
from rules.three_stat.conversion import dice_behind, split_outside_brackets

_UNLABELLED_DAMAGE = re.compile(r"(?i)(?<=[ ,;])[0-9]+d[0-9]+\S*(?![^(]*\))(?! ?(?:hp|hit))")
# A field that this reader has no use for, which would otherwise be counted as an attack.
_UNKNOWN_FIELD = re.compile(
    r"[,;] (?!Bite|Claw|Tail|Horn|Gore|Kick|Beak|Fist)"
    r"(?:[A-Z][\w ]{1,20}:(?! [0-9]+ ?[x×])|[A-Z][A-Za-z]{0,3} ?[+-]?[0-9]+(?![0-9d-]))"
)
_BROKEN_THOUSANDS = re.compile(r"(?<=[0-9]), ?\n ?(?=[0-9]{3}\b(?! ?[pgesc]p\b))")
_LABEL_BEHIND = re.compile(
    r"(?<![\w+-])([0-9½]{1,2}(?:[+/-][0-9])?\**) ?HD\b|\(HD:? ?([0-9½][^(),;]*)"
)


def convert(block: Block, name: Name, notes: list[Ability], original: str) -> Monster | Unread:
    def unread(field: Field, why: str) -> Unread:
        return Unread(name.text, field, f"{name.text}: {why}", original)

    fields = {key: _tidy(text) for key, text in block.fields.items()}
    for key in fields.keys() & {"attacks", "damage"}:
        fields[key] = split_outside_brackets(_UNKNOWN_FIELD, fields[key])[0]
    doubts = [*name.doubts, *block.doubts]
    armour = fields.get("ac") or (f"[{fields['aac']}]" if fields.get("aac") else "")
    if not armour:
        return unread("ac", "the Armour Class is missing. Add it, as in “AC 6”.")
    calling = _calling(name.text, fields)
    printed_hd = _printed_hd(original, fields, calling, doubts)
    if not printed_hd:
        return unread("hd", "the Hit Dice are missing. Add them, as in “HD 2”.")
    try:
        printed_hd, hd = figures.read_hit_dice(printed_hd, doubts)
    except Unreadable as error:
        return unread("hd", str(error))
    damage = fields.get("damage") or _unlabelled_damage(fields, doubts)
    try:
        printed_attacks, attacks = figures.read_attacks(fields.get("attacks", ""), damage, doubts)
    except Unreadable as error:
        return unread("attacks", str(error))
    explained = {note.name.lower() for note in notes}
    abilities = [
        *(a for a in special_attacks(fields.get("attacks", ""), damage) if a.name not in explained),
        *listed_abilities(fields.get("special_attacks", "")),
        *listed_abilities(fields.get("special", "")),
        *notes,
    ]
    rider, lasts = find_rider(fields.get("attacks", ""), damage, abilities, doubts)
    abilities += listed_abilities(fields.get("defences", ""))
    if fields.get("spells"):
        abilities.append(Ability("Spells", fields["spells"]))
    if calling:
        doubts += _doubts_of(calling, hd)
    printed_ac = _own_part(armour)
    return Monster(
        name=name.text,
        count=name.count or _count(fields, doubts),
        printed_hd=printed_hd,
        hd=hd,
        printed_ac=printed_ac,
        ac=figures.read_armour(printed_ac, doubts),
        printed_attacks=printed_attacks,
        attacks=attacks,
        damage=damage,
        morale=figures.read_morale(fields.get("morale", ""), doubts),
        movement=_own_part(fields.get("movement", "")),
        xp=_xp(block, printed_hd),
        abilities=tuple(abilities),
        rider=rider,
        rider_lasts=lasts,
        class_name=calling.class_name if calling else "",
        level=calling.level if calling else None,
        original=original,
        warnings=tuple(doubts),
    )


def _tidy(text: str) -> str:
    text = re.sub(r"^(-?[0-9]+)\.0$", r"\1", text)
    text = one_line(text.replace("|", " ")).removeprefix("- ").lstrip(":= ")
    return text.removeprefix(". ").rstrip(" ,;.•").removesuffix(" -").removesuffix(" and")


def _own_part(text: str) -> str:
    """Without the unlabelled figures that follow it, as in "AC 5; F3"."""
    return re.split(r";|,? [A-Z]{1,2}[0-9]+\b| [0-9]*d[0-9]", text)[0]


def _calling(name: str, fields: dict[str, str]) -> Calling | None:
    """Never from the saving throws: an ogre saves as a fighter without being one."""
    level = fields.get("level", "")
    places = [f"{fields.get('class', '')} {level}".strip(), level, f"level {level}"]
    if level:
        places.append(f"level {level} {name}")
    hd = fields.get("hd", "")
    if not hd[:1].isdigit():
        places.append(hd)
    # "Dwarf 2" over Hit Dice of its own is the second dwarf, and "C4 Ghoul" is in room C4.
    places += re.findall(r"[(,].*|.*\b(?i:level|lvl)\b.*", name) if hd else [name]
    if not hd:
        loose = ("ac", "aac", "movement", "hp", "alignment", "to_hit")
        places += [fields.get(key, "") for key in loose]
    return next(filter(None, map(find_calling, places)), None)


def _printed_hd(
    original: str, fields: dict[str, str], calling: Calling | None, doubts: list[Doubt]
) -> str:
    printed = fields.get("hd", "")
    if calling and not re.match(r"[0-9½¼]", printed):
        return str(calling.level)
    if printed:
        return printed
    if behind := _LABEL_BEHIND.search(original[:LONGEST_FIELD]):
        return behind[1] or behind[2]
    if level := re.match(r"[0-9]+", fields.get("level", "")):
        doubts.append(Doubt("hd", "No Hit Dice are printed; the level stands for them."))
        return level[0]
    hp = re.match(r"([0-9]{1,4})(d[0-9]+)?", fields.get("hp", ""))
    if not hp or hp[2]:
        return f"{hp[0]} hp" if hp else ""
    doubts.append(Doubt("hd", f"No Hit Dice are printed; these are worked out from {hp[0]} hp."))
    return str(dice_behind(int(hp[1])))


def _unlabelled_damage(fields: dict[str, str], doubts: list[Doubt]) -> str:
    if "attacks" in fields:
        return ""
    found = _UNLABELLED_DAMAGE.search(
        " ; ".join(fields.get(key, "") for key in ("ac", "hd", "movement"))
    )
    if not found:
        return ""
    damage = found[0].rstrip(",;")
    doubts.append(Doubt("attacks", f"“{damage}” has no label; it is taken as the damage."))
    return damage


def _count(fields: dict[str, str], doubts: list[Doubt]) -> str:
    if count := read_count(fields.get("count", ""), doubts):
        return count
    hit_points = re.match(r"[0-9]+(?:, ?[0-9]+\b(?! ?[a-z]))+", fields.get("hp", ""))
    if not hit_points:
        return "1"
    doubts.append(Doubt("count", "No number is printed; it is one for each figure of hit points."))
    return str(hit_points[0].count(",") + 1)


def _xp(block: Block, printed_hd: str) -> int | None:
    """A line may break inside 1,250. Beside a choice of Hit Dice, the comma parts a list."""
    texts = (block.fields.get(key, "") for key in ("xp", "challenge"))
    if not figures.offers_a_choice(printed_hd):
        texts = (_BROKEN_THOUSANDS.sub(",", text) for text in texts)
    return figures.read_xp(*map(_tidy, texts))


def _doubts_of(calling: Calling, hd: int) -> list[Doubt]:
    messages = ["An NPC fights with PHY, MEN and SPR, which the book does not give."]
    if calling.printed:
        messages.append(f"This game has no “{calling.printed}”; taken as {calling.class_name}.")
    if max(1, calling.level) != hd:
        messages.append(f"The level is {calling.level}, but the Hit Dice are {hd}.")
    return [Doubt("class_name", message) for message in messages]
