"""Putting foes into an encounter, and correcting their figures."""

from campaigns.errors import Refusal
from campaigns.journal.action import Action, journalled
from campaigns.journal.edits import Edit, apply_edit
from campaigns.journal.story import Span, bold
from campaigns.sight import secret
from characters.models import Weapon
from characters.nine_stat.editing import follow_maximums
from characters.nine_stat.shelves import from_library, shelf_for
from combat.models import FoeKind, Group, NineStatFoe, NineStatMonster
from combat.nine_stat.field import NineStatField
from combat.order import acting_place, stored
from combat.services.encounters import encounter_for
from combat.services.groups import group_for, muster, open_group, roll_in
from rules.nine_stat.creature import STATS
from rules.turn_order import Place
from rules.words import one_and_many

FIGURES = (*STATS, "shield", "weapon_id", "spare_id")


def apply_figure(action: Action, row: FoeKind | NineStatMonster, edit: Edit) -> Span:
    """As apply_edit, but a weapon must be in the library, and is told by its name."""
    if edit.field not in ("weapon_id", "spare_id"):
        return apply_edit(action, row, edit)
    name = from_library(action, Weapon, edit.value).name if edit.value else "none"
    return apply_edit(action, row, edit) and f"{edit.label} {name}"


@journalled
def add_foes(
    action: Action,
    *,
    name: str,
    count: int,
    kind_id: int | None = None,
    by_name: bool = False,
    hidden: bool = True,
    encounter_id: int | None = None,
) -> None:
    """Without a kind, chosen or found `by_name`, they have 10 in everything."""
    action.require_referee("run encounters")
    if kind_id:
        kind = from_library(action, FoeKind, kind_id)
    else:
        kind = _kind_named(action, name) if by_name else FoeKind()
    if not (name := name or kind.name):
        raise Refusal("Foes: choose one from the library, or give a name, like 6 bandits.")
    encounter = encounter_for(action, encounter_id, name)
    figures = {figure: getattr(kind, figure) for figure in FIGURES}

    def alike(group: Group) -> bool:
        return all(getattr(group.nine_stat, figure) == figures[figure] for figure in FIGURES)

    group = group_for(encounter, name, count, hidden=hidden, alike=alike)
    if new := group.pk is None:
        action.create([group])
        action.create([NineStatMonster(group=group, **figures)])
    _muster(action, group, count)
    if not kind.pk:
        action.lines.append(secret("No figures from the library: 10 in everything, and no weapon"))
    elif _singular(kind.name) != _singular(name):
        action.lines.append(secret(["With the figures of the library’s ", bold(kind.name)]))
    roll_in(action, NineStatField, encounter, [group] if new else [])


@journalled
def reinforce(action: Action, *, group_id: int, count: int) -> None:
    _muster(action, open_group(action, group_id), count)


@journalled
def edit_group(action: Action, *, group_id: int, edit: Edit) -> None:
    group = open_group(action, group_id)
    title, monster = group.title, group.nine_stat
    old, field = monster.stats, NineStatField(action.campaign, None)
    encounter, was = group.encounter, field.tiebreak(group)
    words = (
        apply_figure(action, monster, edit)
        if edit.field in FIGURES
        else apply_edit(action, group, edit)
    )
    if words:
        for foe in group.foes.select_related("nine_stat"):
            follow_maximums(action, foe, foe.nine_stat, old, monster)
        if (acting := acting_place(encounter)) and acting.tiebreak == was:  # DEX breaks ties
            action.write(encounter, turn=stored(Place(acting.initiative, field.tiebreak(group))))
        action.secret = True
        action.tell(bold(title), ": ", words)


def _kind_named(action: Action, name: str) -> FoeKind:
    """Goblin archers are of the kind Goblin archer if there is one, or else Archer."""
    kinds = shelf_for(action.member, FoeKind)
    fitting = [kind for kind in kinds if _singular(name).endswith(_singular(kind.name))]
    return max(fitting, key=lambda kind: (len(kind.name), not kind.sample), default=FoeKind())


def _singular(name: str) -> str:
    """After a space, so that only whole words match."""
    return f" {one_and_many(name)[0].casefold()}"


def _muster(action: Action, group: Group, count: int) -> None:
    monster = group.nine_stat
    foes = muster(action, group, count, hp=monster.vitality)
    action.create([NineStatFoe(foe=foe, position=monster.stability) for foe in foes])
