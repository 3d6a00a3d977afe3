"""The shape of an entry. Undo writes whatever `changes` says, so it is held to the same rules."""

import re
from functools import cache
from inspect import signature
from typing import Any, get_args

from campaigns import limits as campaign_limits
from campaigns.journal.revision import _services as services
from campaigns.journal.story import Tone
from characters.models import AskedCheck, Character, Spell
from characters.nine_stat.forms import MOST_BONUS, MOST_SCORE
from combat.models import Encounter
from combat.nine_stat.rounds import FOES, PARTY
from retinue.exports import limits, shapes
from retinue.exports.columns import key, shapes_of, turn
from retinue.exports.shapes import Ids, Misfit, Shape, each, id_of, one_of, optional, record, whole
from retinue.exports.tables import CAMPAIGN, ENTRY, MEMBER, tables
from rules.nine_stat.creature import Ability
from rules.nine_stat.strike import Manoeuvre
from rules.nine_stat.turn import Cost

_text = shapes.text()
_word = shapes.matching("[a-z_]{1,40}", "a word")
_SPANS = {
    "bold": record({"bold": _text}),
    "prose": record({"prose": _text}),
    "tag": record({"tag": _text, "tone": one_of(get_args(Tone))}),
    "faces": record(
        {"faces": each(whole(-shapes.MOST)), "marks": shapes.matching("[-hx]*", "marks of dice")}
    ),
}


def span(value: Any, ids: Ids, depth: int = 0) -> Any:
    if depth > limits.DEPTH:
        raise Misfit("it is nested too deeply")
    if isinstance(value, str):
        _text(value, ids)
    elif isinstance(value, list):
        for part in value:
            span(part, ids, depth + 1)
    elif isinstance(value, dict):
        if value.keys() == {"secret", "instead"}:
            span(list(value.values()), ids, depth + 1)
        elif kind := next((kind for kind in _SPANS if kind in value), None):
            _SPANS[kind](value, ids)
            if kind == "faces" and len(value["faces"]) != len(value["marks"]):
                raise Misfit("each die needs one mark")
        else:
            raise shapes.expected("words, dice or a tag", value)
    elif value:
        raise shapes.expected("words, dice or a tag", value)
    return value


_OFFERS = each(
    record({"heading": _text, "label": _text, "verb": _word, "name": _word, "value": whole()})
)
_SECRET_OFFERS = record({"secret": _OFFERS, "instead": _OFFERS})
_STORY = record(
    {
        "title": span,
        "lines": each(span),
        "details": each(span),
        "offers": lambda value, ids: (_SECRET_OFFERS if isinstance(value, dict) else _OFFERS)(
            value, ids
        ),
        "ends_offers": shapes.switch,
    }
)
_ROLL = record({"label": _text, "sides": whole(1), "faces": each(whole(1))})


def _roll(value: Any, ids: Ids) -> Any:
    if max(_ROLL(value, ids)["faces"], default=0) > value["sides"]:
        raise Misfit(f"a d{value['sides']} has no {max(value['faces'])}")
    return value


def _row(value: Any, ids: Ids) -> str:
    label, _, pk = _text(value, ids).partition(":")
    if label not in ids or not re.fullmatch("[0-9]{1,18}", pk) or int(pk) not in ids[label]:
        raise Misfit(f"the file has no row {shapes.shown(value)}")
    return f"{label}:{ids[label][int(pk)]}"


@cache
def _changeable(label: str) -> Shape:
    """No action moves a row to another campaign or sheet, or removes a campaign's only one."""
    columns = tables()[label].columns
    fixed = {"id", "campaign_id", *(name for name, field in columns.items() if field.one_to_one)}
    if "campaign_id" in columns and columns["campaign_id"].one_to_one:
        fixed.add("deleted")
    fixed |= {
        CAMPAIGN: {"game", "revision"},
        MEMBER: {"role"},
        ENTRY: columns.keys() - {"revised"},
        "characters.carrier": {"sort"},
    }.get(label, set())
    return record({}, {name: one for name, one in shapes_of(label).items() if name not in fixed})


_CHANGE = record({"row": _row, "before": lambda value, _: value, "after": lambda value, _: value})


def _change(value: Any, ids: Ids) -> dict[str, Any]:
    change: dict[str, Any] = _CHANGE(value, ids)
    fitting = _changeable(change["row"].partition(":")[0])
    try:
        before, after = fitting(change["before"], ids), fitting(change["after"], ids)
    except Misfit as misfit:
        raise Misfit(f"{value['row']}: {misfit}") from None
    if before.keys() != after.keys():
        raise Misfit(f"{value['row']} has other columns before than after")
    return change | {"before": before, "after": after}


# The claims that name rows: !numbers-12, !knows-3-7.
CLAIMS = {"numbers": (Encounter,), "book": (Character,), "knows": (Character, Spell)}
_MARKED = shapes.matching("[?<!]?[-a-zA-Z0-9_]{1,100}", "a column or a claim")


def _touched(value: Any, ids: Ids) -> str:
    return " ".join(sorted(_claim(_MARKED(word, ids), ids) for word in _text(value, ids).split()))


def _claim(word: str, ids: Ids) -> str:
    name, *named = word.split("-")
    if not name.startswith("!") or name[1:] not in CLAIMS:
        return word
    rows = shapes.in_order(*(shapes.spelled(id_of(model)) for model in CLAIMS[name[1:]]))
    return "-".join([name, *rows(named, ids)])


def _asked_for(value: Any, ids: Ids) -> str:
    """A request may have named someone who was never there. They are nobody here, too."""
    if value in (PARTY, FOES):
        return str(value)
    shapes.matching("[cfg][0-9]{1,18}", "a key like c12, f7 or g3")(value, ids)
    try:
        return key(value, ids)
    except Misfit:
        return f"{value[0]}0"


# Every argument of every action that can be resolved again.
ARGUMENTS: dict[str, Shape] = {
    **dict.fromkeys(["who", "whom"], each(_asked_for)),
    "surprised": each(_asked_for),
    "spell_id": id_of(Spell),
    "encounter_id": id_of(Encounter),
    "asked_id": optional(id_of(AskedCheck)),
    **dict.fromkeys(["edge", "stealth"], whole(-1, 1)),
    "extra": whole(-MOST_BONUS, MOST_BONUS),
    "charge_dc": whole(0, MOST_SCORE),
    "dc": optional(whole(0, MOST_SCORE)),
    "combine": one_of(["", Cost.BONUS, Cost.REACTION]),
    "manoeuvre": one_of(Manoeuvre),
    "abilities": each(one_of(Ability), least=1),
    **dict.fromkeys(["ability", "against"], one_of(["", *Ability])),
    "topic": shapes.text(campaign_limits.NAME),
    **dict.fromkeys(["reveal", "long", "secret"], shapes.switch),
    "spread": optional(shapes.switch),
    "bypass": each(whole()),
}
_RECIPE = record(
    {
        "do": _text,
        "with": record({}, ARGUMENTS),
        "moment": shapes.in_order(whole(), optional(turn)),
        "apart": shapes.switch,
    },
    {"may_bypass": each(whole())},
)


def _recipe(value: Any, ids: Ids) -> Any:
    if value == {}:
        return value
    recipe = _RECIPE(value, ids)
    more = ["bypass"] if recipe.get("may_bypass") else []
    if not _takes(recipe["do"], [*recipe["with"], *more]):
        raise Misfit(f"no action {shapes.shown(recipe['do'])} takes those arguments")
    return recipe


def _takes(name: str, arguments: list[str]) -> bool:
    try:
        signature(services[name]).bind(None, **dict.fromkeys(arguments))
    except (KeyError, TypeError):
        return False
    return True


WITH_IDS = {"changes": each(_change), "recipe": _recipe, "touches": shapes.pairs(_row, _touched)}
WITHOUT_IDS = {"story": _STORY, "rolls": each(_roll)}
