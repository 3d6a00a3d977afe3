"""The shape of every column: what the model allows, narrowed to what its form would take."""

from collections.abc import Mapping
from functools import cache, lru_cache
from typing import Any

from django import forms
from django.db import models

from campaigns import limits
from campaigns.fields import Editable, OneOf, Read, Tally, Whole
from characters import limits as sheet_limits
from characters.forms import CHARACTER_FIELDS
from characters.models import Character, Rank, Spell
from characters.nine_stat import forms as nine_stat
from characters.stash.forms import CARRIER_FIELDS
from characters.three_stat import forms as three_stat
from combat.bestiary.forms import BEAST_FIELDS, GROUP_FIELDS
from combat.models import Foe, Group
from combat.nine_stat.library import SHELVES
from combat.three_stat.forms import DELVE_FIELDS
from retinue.exports import shapes
from retinue.exports.shapes import Ids, Misfit, Shape, each, id_of, one_of, optional, record, whole
from retinue.exports.tables import Field, tables
from rules.catalogue import MOST_OF_ONE
from rules.encumbrance import COINS
from rules.nine_stat.creature import Ability, Stance
from rules.nine_stat.turn import Cost
from rules.three_stat.classes import CLASSES
from rules.three_stat.delving import FLAMES

FORMS: dict[str, Mapping[str, Editable]] = {
    "characters.character": CHARACTER_FIELDS,
    "characters.item": three_stat.GEAR_FIELDS | nine_stat.GEAR_FIELDS,
    "characters.carrier": CARRIER_FIELDS,
    "characters.delve": DELVE_FIELDS,
    "characters.threestatsheet": three_stat.SHEET_FIELDS,
    "characters.threestatspell": three_stat.SPELL_FIELDS,
    "characters.ninestatsheet": nine_stat.STAT_FIELDS,
    "combat.threestatmonster": GROUP_FIELDS,
    "combat.beast": BEAST_FIELDS,
    "combat.ninestatmonster": nine_stat.STAT_FIELDS,
    **{shelf.model._meta.label_lower: shelf.fields for shelf in SHELVES.values()},
}
_KEYED = {"c": id_of(Character), "f": id_of(Foe), "g": id_of(Group)}
_signed = whole(-shapes.MOST)
_words = shapes.text(limits.REMARK)


def key(value: Any, ids: Ids) -> str:
    if not isinstance(value, str) or value[:1] not in _KEYED:
        raise shapes.expected("a key like c12, f7 or g3", value)
    return f"{value[0]}{shapes.spelled(_KEYED[value[0]])(value[1:], ids)}"


def turn(value: Any, ids: Ids) -> list[int]:
    """[initiative, 1 for foes or 0, what else the game breaks ties by, the id of a seat]."""
    *figures, seat = each(_signed, least=3, most=4)(value, ids)
    return [*figures, _KEYED["g" if figures[1] else "c"](seat, ids)]


_FOCUS = record({"spell": _words, "condition": _words, "targets": each(key)})
_CONDITION = record({"name": _words}, {"helpless": shapes.switch, "ends_at": optional(whole())})
_NAMED = {"name": shapes.not_blank(limits.NAME)}
_EVERY_CREATURE = {"conditions": each(_CONDITION, most=10 * sheet_limits.CONDITIONS)}
_EVERY_PURSE = {"loot": shapes.pairs(one_of(COINS), whole())}
_EVERY_POISE = {"spent": each(one_of(Cost), most=9), "stance": one_of(Stance)}
_EVERY_MONSTER = {
    "class_name": one_of(["", *CLASSES]),
    "doubts": shapes.pairs(_words, shapes.text(limits.LONG_TEXT)),
}
_COPIES = whole(0, sheet_limits.COPIES)
_SLUG = shapes.matching(f"[-a-zA-Z0-9_]{{1,{limits.NAME}}}", "letters, digits and hyphens")

# Besides foreign keys, the columns that ids hide in. The journal's are in journal.py.
WITH_IDS: dict[str, dict[str, Shape]] = {
    "characters.formation": {
        "places": each(shapes.in_order(key, one_of(Rank.values), shapes.switch))
    },
    "characters.ninestatsheet": {"focus": _FOCUS, "seat": id_of(Character)},
    "combat.encounter": {"turn": turn, "owed": each(key), "entered": each(key)},
    "combat.ninestatmonster": {"seat": id_of(Group)},
    "combat.ninestatfoe": {
        "focus": _FOCUS,
        "cast": shapes.pairs(shapes.spelled(id_of(Spell)), whole()),
    },
}
# The other JSON columns, and those that no form edits but that the rules must be able to read.
WITHOUT_IDS: dict[str, dict[str, Shape]] = {
    "campaigns.campaign": _NAMED | {"revision": whole(0, 10**9)},
    "characters.character": _NAMED | _EVERY_CREATURE | _EVERY_PURSE,
    "characters.carrier": _EVERY_PURSE,
    "characters.item": _NAMED | {"count": whole(0, MOST_OF_ONE)},
    "characters.delve": {"ill_will": shapes.pairs(_words, whole())},
    "characters.threestatsheet": {"flame": one_of(["", *FLAMES])},
    "characters.threestatspell": {"slug": _SLUG},
    "characters.bookspell": {"slug": _SLUG, "memorised": _COPIES, "cast": _COPIES},
    "characters.ninestatsheet": _EVERY_POISE,
    "characters.askedcheck": {
        "abilities": each(one_of(Ability), least=1, most=100),
        "edge": whole(-1, 1),
    },
    "combat.encounter": {"weathered": each(_words)},
    "combat.foe": _EVERY_CREATURE,
    "combat.threestatmonster": _EVERY_MONSTER,
    "combat.beast": _EVERY_MONSTER | {"slug": _SLUG},
    "combat.ninestatfoe": _EVERY_POISE,
}


@cache
def shapes_of(label: str) -> dict[str, Shape]:
    stated = WITH_IDS.get(label, {}) | WITHOUT_IDS.get(label, {})
    found = {}
    for name, field in tables()[label].columns.items():
        editable = FORMS.get(label, {}).get(name)
        shape = stated.get(name) or _shape(field, editable.field if editable else None)
        found[name] = optional(shape) if field.null else shape
    return found


def _shape(field: Field, control: forms.Field | None) -> Shape:
    if field.primary_key:
        return id_of(field.model)
    if isinstance(field.related_model, type):
        return id_of(field.related_model)
    if field.choices:
        return one_of(value for value, _ in field.flatchoices)
    if isinstance(field, models.BooleanField):
        return shapes.switch
    if isinstance(field, models.IntegerField):
        return _number(field, control)
    if isinstance(control, OneOf):
        return one_of(dict(control.choices))  # type: ignore[arg-type]
    if isinstance(field, models.CharField | models.TextField):
        words = shapes.text(field.max_length or limits.LONG_TEXT)
        return _readable(words, control) if isinstance(control, Read) else words
    if isinstance(field, models.DateTimeField):
        return shapes.time
    if isinstance(field, models.JSONField):
        return shapes.anything
    raise TypeError(f"Exports have no shape for {field}.")


def _number(field: Field, control: forms.Field | None) -> Shape:
    """Short of what the column holds, so that play can still add to it."""
    if isinstance(control, Whole) and not isinstance(control, Tally):
        return whole(control.min_value, control.max_value)  # type: ignore[arg-type]
    kind = field.get_internal_type()
    most = 20_000 if "Small" in kind else shapes.MOST if "Big" in kind else 10**9
    return whole(0 if "Positive" in kind else -most, most)


def _readable(words: Shape, control: Read) -> Shape:
    @lru_cache(maxsize=256)
    def read(value: str) -> str:
        try:
            control.clean(value)
        except forms.ValidationError as error:
            raise Misfit(error.messages[0].rstrip(".")) from None
        if value.isspace():
            raise shapes.expected("dice, a figure or nothing", value)
        return value

    return lambda value, ids: read(words(value, ids))
