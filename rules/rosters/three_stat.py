"""A roster of the 3-stat game, or of B/X characters who are converted to it."""

import re
from typing import Any

from rules.catalogue import CATALOGUE
from rules.encumbrance import Gear, Kind, weigh
from rules.errors import Unreadable
from rules.nine_stat.creature import Ability
from rules.rosters import armour, cells, limits
from rules.rosters.columns import NAMES, key
from rules.rosters.recruit import BONUS, SHARED, Layout, Recruit, read_pool, read_shared
from rules.rosters.rows import Row
from rules.rosters.things import MEMORISED, Known, read_spells
from rules.three_stat.classes import CLASSES, NORMAL_HUMAN, Class, Column, known_class
from rules.three_stat.conversion import armour_class
from rules.three_stat.creation import ALL_TWOS, Scores, convert_scores
from rules.three_stat.profile import CharacterProfile, Overrides, character_profile
from rules.words import listed

MOST_SCORE = 9
MOST_ABILITY = 25
SIX = tuple(ability.value for ability in Ability)
# AD&D's 18/76 is an 18 here.
_EXCEPTIONAL = rf"(?<=^18) ?/ ?[0-9]{{2,3}}%?(?: ?{BONUS})?|{BONUS}"
# The least, the most, and a unit that may follow.
FIELDS = {
    "speed": (0, 999, r"(?:['′’]|ft\.?|feet)?(?: ?\([0-9]+ ?(?:['′’]|ft\.?)?\))?"),
    "loyalty": (2, 12, ""),
    "xp_modifier": (-100, 100, "%"),
    "max_hp_override": (1, limits.HP, ""),
    "armour_override": (0, 9, ""),
    "cb_override": (0, 20, ""),
    "wage": (0, limits.WAGE, r"gp(?: ?(?:/|a|per) ?day)?"),
    "back_pay": (0, limits.XP, "gp"),
}
_ALSO_CALLED = {
    "Fighter": ("F", "Ftr", "Fig", "Fighting man", "Warrior"),
    "Cleric": ("C", "Cl", "Clr", "Cle", "Priest"),
    "Magic-User": ("M", "MU", "Mage", "Wizard", "Magician"),
    "Thief": ("T", "Th", "Thf", "Rogue"),
    "Dwarf": ("D", "Dw", "Dwf"),
    "Elf": ("E",),
    "Halfling": ("H", "Hf", "Hfl", "Hobbit"),
    "Normal Human": ("NH", "NM", "Normal man", "Commoner"),
}
_CLASSES = {key(one): CLASSES[name] for name, also in _ALSO_CALLED.items() for one in (name, *also)}


def _needs(columns: set[str]) -> str | None:
    if columns >= set(Scores._fields) or columns >= set(SIX):
        return None
    nearest = SIX if columns & set(SIX) and not columns & set(Scores._fields) else Scores._fields
    missing = listed([NAMES[column][0] for column in nearest if column not in columns])
    return f"There is no column for {missing}. Give PHY, MEN and SPR, or all six B/X abilities."


def _read(row: Row) -> Recruit:
    recruit = read_shared(row)
    of_class, recruit.level = _calling(row)
    recruit.class_name = of_class.name
    converted = not any(map(row.has, Scores._fields)) and any(map(row.has, SIX))
    scores = _converted(row) if converted else Scores(*_scores(row, Scores._fields, MOST_SCORE))
    given = {column: row.whole(column, *bounds) for column, bounds in FIELDS.items()}
    recruit.sheet = scores._asdict() | {"column": of_class.column.value}
    recruit.sheet |= {column: value for column, value in given.items() if value is not None}
    _dress(row, recruit, converted)
    recruit.hp = _hp(row, recruit, converted)
    recruit.spells = row.each("spells", _book)
    return recruit


def _book(text: str) -> list[Known]:
    book = read_spells(text, MEMORISED, limits.BOOK)
    for name, memorised, cast in book:
        if memorised > limits.COPIES:
            raise Unreadable(f"{name} can be memorised at most {limits.COPIES} times.")
        if cast > memorised:
            raise Unreadable(f"{name} is cast more times than it is memorised.")
    return book


def _calling(row: Row) -> tuple[Class, int]:
    called, level = row.name("class"), row.whole("level", 0, limits.LEVEL)
    # A class with its own CB column is someone's invention, even if it is called Mage.
    if called and (column := row.read("column", _column, None)):
        of_class = Class((known_class(called) or Class(called, column)).name, column)
    else:
        if both := re.fullmatch(r"(?i)(\D+?)[ /,:]*(?:level |lvl )?([0-9]{1,2})", called):
            called, beside = both[1], int(both[2])
            if level not in (None, beside) or beside > limits.LEVEL:
                row.object("class", f"level {beside} here is not a level, or not the row’s own.")
            level = beside
        of_class = _class(row, called, level)
    if level is None:
        level = (known_class(of_class.name) or of_class).first_level
        row.warnings.append(f"No level is given, so it is {level}.")
    return of_class, level


def _class(row: Row, called: str, level: int | None) -> Class:
    if cells.is_blank(called):
        usual = NORMAL_HUMAN if level == 0 else CLASSES["Fighter"]
        row.warnings.append(f"No class is given, so it is {usual.name}.")
        return usual
    if known := _CLASSES.get(key(called)):
        return known
    row.warnings.append(f"{called} is not a class of the game, so it has the Fighter’s CB column.")
    return Class(called, Column.FIGHTER)


def _column(text: str) -> Column:
    if known := _CLASSES.get(key(text)):
        return known.column
    raise Unreadable(f"{cells.quoted(text)} is not one of {listed(list(Column))}.")


def _scores(row: Row, columns: tuple[str, ...], most: int) -> list[int]:
    if not any(map(row.has, (*Scores._fields, *SIX))):
        first = next(column for column in (*columns, *SIX) if column in row.sheet.places)
        row.object(first, "there are no scores.")
        return list(ALL_TWOS)
    for column in columns:
        if not row.has(column):
            row.object(column, f"there is no {NAMES[column][0]} score.")
    units = {"strength": _EXCEPTIONAL}
    return [row.whole(column, 1, most, units.get(column, BONUS)) or 1 for column in columns]


def _converted(row: Row) -> Scores:
    six = dict(zip(SIX, _scores(row, SIX, MOST_ABILITY), strict=True))
    scores = convert_scores(**six)
    order = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")
    printed = ", ".join(f"{NAMES[ability][0]} {six[ability]}" for ability in order)
    row.warnings.append(f"Converted from B/X: {printed} → {scores}.")
    return scores


def _dress(row: Row, recruit: Recruit, converted: bool) -> None:
    """The armour worn decides AC. The AC column speaks only when no armour is named."""
    worn = row.each("armour", armour.read_armour)
    named = row.text("armour") or any(t.gear.kind is Kind.ARMOUR for t in recruit.things)
    if not named:
        worn = row.each("ac", lambda text: _by_ac(row, text, converted))
    shield = [armour.SHIELD] * armour.has_shield(row, worn)
    recruit.things = armour.with_worn(recruit.things, worn + shield)
    ac = _profile(recruit).armour.value
    if named and row.has("ac") and row.text("ac") != str(ac):
        row.warnings.append(f"AC is {ac}, by the armour worn, not {cells.quoted(row.text('ac'))}.")


def _by_ac(row: Row, text: str, converted: bool) -> list[Gear]:
    text = cells.name(text)
    if not re.search(r"[0-9]", text) or (not converted and text in ("0", "1", "2")):
        return armour.read_armour(text)
    category = armour_class(text)
    # In B/X, leather alone is too little to be converted to anything.
    worn = [CATALOGUE["Chain mail"]] if category == 1 else armour.suit(category)
    wearing = "".join(f", as {gear.name.lower()}" for gear in worn)
    row.warnings.append(f"The printed AC {text} becomes {category}{wearing}.")
    return worn


def _hp(row: Row, recruit: Recruit, converted: bool) -> int:
    left, top = read_pool(row, "hp")
    top = row.whole("max_hp", 1, limits.HP) or top
    most = _profile(recruit).max_hp
    if converted:
        if left or top:
            row.warnings.append(f"B/X hit points do not carry over: {most.working} = {most.value}.")
        return 0 if left == 0 else most.value
    if top and top != most.value:
        row.warnings.append(f"Maximum HP is set by hand to {top}; {most.working} is {most.value}.")
        recruit.sheet["max_hp_override"] = top
    top = top or most.value
    if left is not None and left > top and not row.has_problems:
        row.object("hp", f"{left} is above the maximum, {top}. Lower it, or give a Max HP column.")
    return top if left is None else left


def _profile(recruit: Recruit, limited: bool = True) -> CharacterProfile:
    sheet, coins = recruit.sheet, sum(recruit.purse.values())
    return character_profile(
        Scores(*(sheet[score] for score in Scores._fields)),
        Column(sheet["column"]),
        recruit.level,
        weigh((thing.gear for thing in recruit.things), coins, limited=limited),
        overrides=Overrides(*(sheet.get(f"{one}_override") for one in ("max_hp", "armour", "cb"))),
    )


def _figures(recruit: Recruit, limited: bool) -> dict[str, Any]:
    profile = _profile(recruit, limited)
    return {score: recruit.sheet[score] for score in Scores._fields} | {
        "hp": recruit.hp,
        "max_hp": profile.max_hp.value,
        "ac": profile.armour.value,
        "cb": profile.cb.value,
        "overloaded": profile.overloaded,
        "excess": profile.load.excess,
        "spells": [known.name for known in recruit.spells],
    }


THREE_STAT = Layout(
    title="3-stat",
    marks=Scores._fields,
    columns=(*SHARED, *Scores._fields, *SIX, "ac", "column", *FIELDS, "spells"),
    needs=_needs,
    read=_read,
    figures=_figures,
    shown={"phy": "PHY", "men": "MEN", "spr": "SPR", "hp": "HP", "ac": "AC", "cb": "CB"},
    written=(*Scores._fields, "hp", "column", *FIELDS, "spells"),
    spell_words=MEMORISED,
)
