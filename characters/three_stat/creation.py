"""Bringing characters into being: one at a time, by the dozen, or as a copy."""

from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass
from random import SystemRandom
from typing import TypeVar

from campaigns import limits
from campaigns.journal.action import Action, journalled
from campaigns.journal.story import Span, bold, faces, formula_working, tag
from campaigns.models import Tracked
from characters.models import Character, Rank, ThreeStatSheet
from characters.services.access import controlled, require_room
from characters.services.belongings import new_item
from characters.services.roster import owner_for
from characters.three_stat.sheets import profile_of
from rules.names import fresh_names
from rules.three_stat.classes import Class
from rules.three_stat.creation import RolledScores, Scores, roll_gold, roll_scores
from rules.three_stat.encumbrance import Gear
from rules.words import counted

Row = TypeVar("Row", bound=Tracked)


@dataclass(frozen=True)
class Calling:
    """What newcomers are, apart from their names and scores."""

    of_class: Class
    level: int
    kit: Sequence[Gear] = ()
    rank: int = Rank.FRONT


@journalled
def create_character(
    action: Action,
    *,
    calling: Calling,
    name: str = "",
    scores: Scores | None = None,
    call: int | None = None,
    gold: int | None = None,
    owner_id: int | None = None,
) -> None:
    """Scores and gold are rolled unless given. The call arrives before the die is cast."""
    require_room(action.campaign, 1)
    owner = owner_for(action, owner_id)
    (name,) = _names(action, 1, [name] if name else [])
    called_it = False
    if scores is None:
        rolled = roll_scores(action.dice, call=call, label=f"{name}’s scores")
        scores, called_it = rolled.scores, rolled.called_it
        action.lines.append(_scores_line(rolled))
    else:
        action.lines.append(f"{scores}, typed in")
    if gold is None:
        purse = roll_gold(action.dice)
        gold = purse.total
        action.lines.append([formula_working(purse), f" → {gold} gp"])
    character = Character(name=name, owner=owner, gp=gold)
    _enlist(action, calling, [(character, scores)], offered_twos=called_it)
    action.tell(bold(name), f" joins the party: {calling.of_class.name} {calling.level}")


@journalled
def hire(
    action: Action, *, employer_id: int, count: int, calling: Calling, names: Sequence[str] = ()
) -> None:
    employer = controlled(action, employer_id)
    count = max(count, len(names))
    require_room(action.campaign, count)
    recruits = []
    for name in _names(action, count, names):
        rolled = roll_scores(action.dice, label=f"{name}’s scores")
        henchman = Character(name=name, owner_id=employer.owner_id, employer=employer)
        recruits.append((henchman, rolled.scores))
        action.details.append([f"{name} ", _scores_line(rolled)])
    _enlist(action, calling, recruits)
    action.tell(bold(employer.name), " hires ", bold(counted(count, "henchman", "henchmen")))
    action.lines.append(", ".join(henchman.name for henchman, _ in recruits))
    if calling.level > employer.level:
        action.lines.append(tag("above their employer’s level", "warning"))


@journalled
def duplicate(action: Action, *, character_id: int) -> None:
    """The copy is unhurt and in the party, whatever has become of the original."""
    original = controlled(action, character_id)
    require_room(action.campaign, 1)
    twin, stats = _unsaved(original), _unsaved(original.three_stat)
    twin.name = _numbered(original.name, _taken(action))
    twin.hp = profile_of(twin, stats).max_hp.value
    twin.conditions, twin.acted_at, twin.initiative, twin.retired = [], None, None, False
    action.create([twin])
    stats.character = twin
    action.create([stats])
    action.create([new_item(twin, item.gear) for item in original.items.all()])
    action.tell(bold(twin.name), " is copied from ", bold(original.name))


def _enlist(
    action: Action,
    calling: Calling,
    recruits: Sequence[tuple[Character, Scores]],
    *,
    offered_twos: bool = False,
) -> None:
    sheets = []
    for character, scores in recruits:
        character.campaign, character.rank = action.campaign, calling.rank
        character.class_name, character.level = calling.of_class.name, calling.level
        stats = ThreeStatSheet(
            character=character,
            column=calling.of_class.column.value,
            offered_twos=offered_twos,
            **scores._asdict(),
        )
        character.hp = profile_of(character, stats).max_hp.value
        sheets.append(stats)
    action.create([character for character, _ in recruits])
    action.create(sheets)
    action.create([new_item(character, gear) for character, _ in recruits for gear in calling.kit])


def _scores_line(rolled: RolledScores) -> Span:
    call = None
    if rolled.call:
        call = [" ", tag("called it", "warning") if rolled.called_it else f"(called {rolled.call})"]
    return [faces([rolled.face]), f" → {rolled.scores}", call]


def _taken(action: Action) -> set[str]:
    return set(action.campaign.characters.values_list("name", flat=True))


def _names(action: Action, count: int, given: Sequence[str]) -> list[str]:
    return [*given, *fresh_names(count - len(given), _taken(action) | set(given), SystemRandom())]


def _numbered(name: str, taken: set[str]) -> str:
    stem = (name.rstrip("0123456789").rstrip() or name)[: limits.NAME - 4]
    return next(new for n in range(2, len(taken) + 3) if (new := f"{stem} {n}") not in taken)


def _unsaved(row: Row) -> Row:
    twin = copy(row)
    twin.pk, twin._state.adding = None, True
    return twin
