"""What making, hiring and copying characters have in common in every game."""

from collections.abc import Sequence
from copy import copy
from random import SystemRandom
from typing import Any, TypeVar

from campaigns import limits
from campaigns.journal.action import Action
from campaigns.journal.story import bold
from campaigns.models import Tracked
from characters.models import Character
from characters.services.room import require_room
from rules.money import less
from rules.names import fresh_names

Row = TypeVar("Row", bound=Tracked)


def names_for(action: Action, count: int, given: Sequence[str]) -> list[str]:
    """At least `count` names, beginning with those given. Refuses if the party has no room."""
    require_room(action.campaign, max(count, len(given)))
    return [*given, *fresh_names(count - len(given), _taken(action) | set(given), SystemRandom())]


def copy_of(row: Row, **changed: Any) -> Row:
    twin = copy(row)
    twin.pk, twin._state.adding = None, True
    for name, value in changed.items():
        setattr(twin, name, value)
    return twin


def twin_of(action: Action, original: Character, *, hp: int) -> Character:
    """The copy is unhurt and in the party, whatever befell the original, and has no loot."""
    require_room(action.campaign, 1)
    taken = _taken(action)
    stem = (original.name.rstrip("0123456789").rstrip() or original.name)[: limits.NAME - 4]
    name = next(new for n in range(2, len(taken) + 3) if (new := f"{stem} {n}") not in taken)
    afresh = {"acted_at": None, "initiative": None, "retired": False}
    own_coins = less(original.purse, original.unshared)
    twin = copy_of(original, name=name, hp=hp, conditions=[], loot={}, **afresh, **own_coins)
    action.create([twin])
    action.create([copy_of(item, holder=twin) for item in original.items.filter(loot=False)])
    action.tell(bold(name), " is copied from ", bold(original.name))
    return twin


def _taken(action: Action) -> set[str]:
    return set(action.campaign.characters.values_list("name", flat=True))
