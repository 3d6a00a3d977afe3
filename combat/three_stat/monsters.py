"""Putting monsters into an encounter, and correcting their figures."""

from campaigns.journal.action import Action, journalled
from campaigns.journal.edits import Edit, apply_edit
from campaigns.journal.story import bold
from combat.models import Group, ThreeStatMonster
from combat.services.encounters import encounter_for
from combat.services.groups import group_for, muster, open_group, roll_in
from combat.three_stat.field import ThreeStatField, profile_of
from rules.three_stat.profile import hp_under_new_maximum

FIGURES = (
    "hd",
    "armour",
    "attacks",
    "rider",
    "rider_lasts",
    "class_name",
    "phy",
    "men",
    "spr",
    "morale",
    "xp",
)


@journalled
def add_foes(
    action: Action,
    *,
    name: str,
    count: int,
    monster: ThreeStatMonster,
    hidden: bool = True,
    encounter_id: int | None = None,
) -> None:
    """Without an encounter, this prepares one. `monster` is unsaved."""
    encounter = encounter_for(action, encounter_id, name)

    def alike(group: Group) -> bool:
        return all(getattr(group.three_stat, name) == getattr(monster, name) for name in FIGURES)

    group = group_for(encounter, name, count, hidden=hidden, alike=alike)
    if group.pk is None:
        action.create([group])
        roll_in(action, ThreeStatField, encounter, [group])
        monster.group = group
        action.create([monster])
    muster(action, group, count, hp=profile_of(monster).max_hp.value)


@journalled
def reinforce(action: Action, *, group_id: int, count: int) -> None:
    group = open_group(action, group_id)
    muster(action, group, count, hp=profile_of(group.three_stat).max_hp.value)


@journalled
def edit_group(action: Action, *, group_id: int, edit: Edit) -> None:
    group = open_group(action, group_id)
    title, monster = group.title, group.three_stat
    old = profile_of(monster).max_hp.value
    if words := apply_edit(action, monster if edit.field in FIGURES else group, edit):
        new = profile_of(monster).max_hp.value
        for foe in group.foes.all() if new != old else ():
            action.write(foe, hp=hp_under_new_maximum(foe.hp, old, new))
        action.secret = True
        action.tell(bold(title), ": ", words)
