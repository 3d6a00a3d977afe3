"""Making characters and their followers. The source has no way to roll them, so they are typed."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from campaigns.journal.action import Action, journalled
from campaigns.journal.story import bold
from characters.models import Character, NineStatSheet, Rank, Weapon
from characters.nine_stat.figures import WEAPON_FIGURES
from characters.nine_stat.shelves import from_library
from characters.services.access import controlled
from characters.services.belongings import new_item
from characters.services.newcomers import copy_of, names_for, twin_of
from characters.services.party import owner_for
from rules.encumbrance import Gear, Kind
from rules.words import counted


@dataclass(frozen=True)
class Calling:
    """What newcomers are, apart from their names."""

    stats: Mapping[str, int]
    class_name: str = ""
    race: str = ""
    level: int = 1
    shield: bool = False
    weapon_id: int | None = None
    rank: int = Rank.FRONT


def as_gear(weapon: Weapon) -> tuple[Gear, dict[str, object]]:
    """A character's own copy of a weapon in the library."""
    gear = Gear(weapon.name, Kind.RANGED if weapon.ranged else Kind.MELEE)
    return gear, {name: getattr(weapon, name) for name in WEAPON_FIGURES}


@journalled
def create_character(
    action: Action, *, calling: Calling, name: str = "", owner_id: int | None = None
) -> None:
    (name,) = names_for(action, 1, [name] if name else [])
    enrol(action, calling, [Character(name=name, owner=owner_for(action, owner_id))])
    action.tell(bold(name), " joins the party")


@journalled
def hire(
    action: Action, *, employer_id: int, count: int, calling: Calling, names: Sequence[str] = ()
) -> None:
    leader = controlled(action, employer_id)
    names = names_for(action, count, names)
    followers = [Character(name=name, owner_id=leader.owner_id, employer=leader) for name in names]
    enrol(action, calling, followers)
    action.tell(bold(leader.name), " gains ", bold(counted(len(names), "follower")))
    action.lines.append(", ".join(names))


@journalled
def duplicate(action: Action, *, character_id: int) -> None:
    original = controlled(action, character_id)
    old = original.nine_stat
    twin = twin_of(action, original, hp=old.vitality)
    stats = NineStatSheet(character=twin, race=old.race, shield=old.shield, position=old.stability)
    action.create([copy_of(stats, **old.stats)])
    action.create([copy_of(known, character=twin, spent=0) for known in original.spells.all()])


def enrol(action: Action, calling: Calling, recruits: list[Character]) -> None:
    for one in recruits:
        one.campaign, one.rank, one.hp = action.campaign, calling.rank, calling.stats["vitality"]
        one.class_name, one.level = calling.class_name, calling.level
    action.create(recruits)
    fresh = {"race": calling.race, "shield": calling.shield, "position": calling.stats["stability"]}
    action.create([NineStatSheet(character=one, **fresh, **calling.stats) for one in recruits])
    if calling.weapon_id:
        gear, figures = as_gear(from_library(action, Weapon, calling.weapon_id))
        action.create([new_item(one, gear, **figures) for one in recruits])
