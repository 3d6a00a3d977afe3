"""The campaign's library: weapons, spells, states of mind, and foes that only referees see.

Work on it is preparation, so its entries are secret.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from campaigns import limits as campaign_limits
from campaigns.errors import Missing, Refusal
from campaigns.fields import Editable, Id, Line, OneOf, Readable, Switch, Text, Whole
from campaigns.journal.action import Action, journalled
from campaigns.journal.edits import Edit, apply_edit
from campaigns.journal.story import bold
from campaigns.journal.undo import put_back
from campaigns.models import Campaign
from characters.models import LibraryRow, Mind, Spell, Weapon
from characters.nine_stat import figures
from characters.nine_stat.forms import MOST_SCORE, STAT_FIELDS, WEAPON_FIELDS, bonus_field
from characters.nine_stat.shelves import from_library, whole_shelf
from characters.services.newcomers import copy_of
from combat.models import FoeKind
from combat.nine_stat.monsters import apply_figure
from rules.clock import read_duration
from rules.formula import read_formula
from rules.nine_stat.creature import Ability, Edge
from rules.nine_stat.spells import Keyword

MOST_ON_A_SHELF = 300


@dataclass(frozen=True)
class Shelf:
    model: type[LibraryRow]
    title: str
    one: str
    fields: Mapping[str, Editable]
    summary: Callable[[Any], str]
    note: str = ""
    secret: bool = False


class EdgeField(Whole):
    choices = [(Edge.NONE.value, "neither"), (1, "advantage"), (-1, "disadvantage")]

    def __init__(self) -> None:
        super().__init__(Edge.DISADVANTAGE, Edge.ADVANTAGE, default=0)


def _dice() -> Readable:
    return Readable(read_formula, required=False)


def _foe_summary(kind: FoeKind) -> str:
    arms = [weapon.name for weapon in (kind.weapon, kind.spare) if weapon]
    pools = [f"position {kind.stability}", f"hp {kind.vitality}"]
    return " · ".join([*pools, *arms, *(["shield"] if kind.shield else [])])


_NAME = {"name": Editable("name", Line())}
_TEXT = {"text": Editable("description", Text(max_length=campaign_limits.NOTE, required=False))}
_HIDDEN = {"hidden": Editable("hidden from players", Switch())}
ARMS_FIELDS = {
    "weapon_id": Editable("weapon", Id(required=False)),
    "spare_id": Editable("second weapon", Id(required=False)),
}
_SPELL_FIELDS = {
    "cost": Editable("attunement cost", Whole(0, MOST_SCORE)),
    "uses": Editable("uses", Whole(1, MOST_SCORE)),
    "classes": Editable("only for classes", Line(required=False)),
    "races": Editable("only for races", Line(required=False)),
    "keyword": Editable("check", OneOf(Keyword)),
    "ability": Editable("if dependent or duel", OneOf(Ability)),
    "dc": Editable("DC", Whole(0, MOST_SCORE)),
    "damage": Editable("damage", _dice()),
    "healing": Editable("healing", _dice()),
    "condition": Editable("condition", Line(required=False)),
    "lasts": Editable("which lasts", Readable(read_duration, required=False)),
    "failed_damage": Editable("damage on a failure", _dice()),
    "failed_healing": Editable("healing on a failure", _dice()),
    "failed_condition": Editable("condition on a failure", Line(required=False)),
    "backfires": Editable("a failure hits the caster", Switch()),
    "to_hp": Editable("damage goes to hp", Switch()),
    "helpless": Editable("condition stops action", Switch()),
    "focus": Editable("needs focus", Switch()),
    "multi_use": Editable("multi-use", Switch()),
    "bonus_action": Editable("bonus action", Switch()),
}
_MIND_FIELDS = {
    f"{ability}_{part}": Editable(f"{ability.name} {label}", field())
    for ability in Ability
    for part, label, field in (("bonus", "bonus", bonus_field), ("edge", "rolled at", EdgeField))
}
_WEAPON_FIELDS = WEAPON_FIELDS | {"ranged": Editable("ranged", Switch())}

SHELVES = {
    "weapons": Shelf(
        Weapon,
        "Weapons",
        "weapon",
        _NAME | _WEAPON_FIELDS | _HIDDEN | _TEXT,
        figures.weapon_summary,
        note="A character carries a copy, which is edited on their sheet.",
    ),
    "spells": Shelf(
        Spell, "Spells", "spell", _NAME | _SPELL_FIELDS | _HIDDEN | _TEXT, figures.spell_summary
    ),
    "minds": Shelf(
        Mind,
        "States of mind",
        "state",
        _NAME | _MIND_FIELDS | _HIDDEN | _TEXT,
        figures.mind_summary,
        note="A mood that helps or hinders checks, set on a sheet. The game names five, "
        "from Angel to Vampire, and leaves what they do to the referee.",
    ),
    "foes": Shelf(
        FoeKind, "Foes", "foe", _NAME | ARMS_FIELDS | STAT_FIELDS | _TEXT, _foe_summary, secret=True
    ),
}


def arms_choices(campaign: Campaign) -> dict[str, list[tuple[object, str]]]:
    weapons = [(weapon.pk, weapon.name) for weapon in whole_shelf(campaign, Weapon)]
    return {name: [("", "none"), *weapons] for name in ARMS_FIELDS}


def shelf_named(name: str) -> Shelf:
    if name not in SHELVES:
        raise Missing("The library has no such shelf.")
    return SHELVES[name]


def _require_room(campaign: Campaign, shelf: Shelf, newcomers: int) -> None:
    if shelf.model.objects.filter(campaign=campaign).count() + newcomers > MOST_ON_A_SHELF:
        raise Refusal(f"The library holds at most {MOST_ON_A_SHELF} of each kind.")


def verify_room_on_shelves(action: Action) -> None:
    for shelf in SHELVES.values():
        if put_back(action, shelf.model):
            _require_room(action.campaign, shelf, 0)


@journalled
def add(action: Action, *, shelf: Shelf, name: str, like: int | None = None) -> None:
    action.require_referee("change the library")
    _require_room(action.campaign, shelf, 1)
    model = from_library(action, shelf.model, like) if like else shelf.model()
    action.create([copy_of(model, campaign=action.campaign, name=name, sample=False)])
    action.secret = True
    action.tell(bold(name), " is added to the library")


@journalled
def edit(action: Action, *, shelf: Shelf, row_id: int, edit: Edit) -> None:
    """A sample that has been edited is the referee's own."""
    action.require_referee("change the library")
    row = from_library(action, shelf.model, row_id)
    name = row.name
    words = (
        apply_figure(action, row, edit)
        if isinstance(row, FoeKind)
        else apply_edit(action, row, edit)
    )
    if words:
        action.write(row, sample=False)
        action.secret = True
        action.tell(bold(name), ": ", words)


@journalled
def remove(action: Action, *, shelf: Shelf, row_id: int) -> None:
    action.require_referee("change the library")
    row = from_library(action, shelf.model, row_id)
    action.remove(row)
    action.secret = True
    action.tell(bold(row.name), " is removed from the library")
