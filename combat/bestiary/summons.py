"""Monsters into an encounter: by name, from the bestiary, or out of pasted text."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from campaigns.journal.action import Action, journalled
from campaigns.journal.story import Span, formula_working, tag
from campaigns.sight import secret
from combat import limits
from combat.bestiary.beasts import beast_at, beast_called
from combat.bestiary.services import shelve, unread_lines
from combat.models import Beast, Encounter, Foe, ThreeStatMonster
from combat.naming import describe
from combat.services.encounters import encounter_for
from combat.services.groups import announce
from combat.three_stat.monsters import enter
from rules.formula import read_formula, roll_formula
from rules.statblocks import Unread


@dataclass(frozen=True)
class Call:
    """What was typed in the one input: numbers and names, or text with stat blocks in it."""

    count: str = "1"
    name: str = ""
    beasts: Sequence[Beast] = ()
    unread: Sequence[Unread] = ()
    figures: Mapping[str, Any] = field(default_factory=dict)
    also: Sequence["Call"] = ()


@journalled
def summon(
    action: Action, *, call: Call, hidden: bool = True, encounter_id: int | None = None
) -> None:
    """Figures that were typed stand in place of those read. Pages of them go to the bestiary."""
    action.require_referee("run encounters")
    if len(call.beasts) > limits.BLOCKS_INTO_A_FIGHT:
        shelve(action, call.beasts)
    else:
        beasts = call.beasts or [_named(action, one, call.figures) for one in (call, *call.also)]
        for beast in beasts:
            vars(beast).update(call.figures)
            beast.doubts = {
                name: why for name, why in beast.doubts.items() if name not in call.figures
            }
        _bring(action, beasts, hidden, encounter_for(action, encounter_id, beasts[0].name))
    action.lines += [secret(line) for line in unread_lines(call.unread)]


@journalled
def summon_beast(
    action: Action,
    *,
    slug: str,
    count: str = "",
    in_sight: bool = False,
    encounter_id: int | None = None,
) -> None:
    action.require_referee("run encounters")
    beast = beast_at(action.campaign, slug)
    beast.count = count or beast.count
    _bring(action, [beast], not in_sight, encounter_for(action, encounter_id, beast.name))


def _named(action: Action, call: Call, figures: Mapping[str, Any]) -> Beast:
    """With its HD typed it is the referee's own invention, whatever it is called."""
    invented = "hd" in figures or "class_name" in figures
    beast = None if invented else beast_called(action.campaign, call.name)
    if beast is None:
        unknown = {} if invented else {"hd": "Not in the bestiary, so taken as HD 1."}
        beast = Beast(hd="1", armour=0, attacks="1", doubts=unknown)
    beast.name, beast.count = call.name, call.count
    return beast


def _bring(action: Action, beasts: Sequence[Beast], hidden: bool, encounter: Encounter) -> None:
    foes: list[Foe] = []
    for beast in beasts:
        rolled = roll_formula(action.dice, read_formula(beast.count), f"How many: {beast.name}")
        monster = ThreeStatMonster(**beast.figures)
        new = enter(action, encounter, beast.name, max(1, rolled.total), monster, hidden=hidden)
        action.changes.save()
        foes += new
        line: list[Span] = []
        if rolled.terms:
            line += [f" {beast.count} ", formula_working(rolled)]
        if monster.doubts:
            line += [" ", tag("check its figures", "warning")]
        action.lines.append(secret([describe(new), *line]) if line else None)
    announce(action, foes)
