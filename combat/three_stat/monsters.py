"""Putting monsters into an encounter, and correcting their figures."""

from campaigns.journal.action import Action, journalled
from campaigns.journal.edits import Edit, apply_edit
from campaigns.journal.story import bold
from combat.bestiary.services import settle_doubt
from combat.models import Encounter, Foe, Group, ThreeStatMonster
from combat.services.groups import group_for, muster, open_group, roll_in
from combat.three_stat.field import ThreeStatField, profile_of
from rules.three_stat.profile import hp_under_new_maximum


def enter(
    action: Action,
    encounter: Encounter,
    name: str,
    count: int,
    monster: ThreeStatMonster,
    *,
    hidden: bool,
) -> list[Foe]:
    """`monster` is unsaved. If a group of that name has the same figures, they join it."""

    def alike(group: Group) -> bool:
        return group.three_stat.figures | {"doubts": {}} == monster.figures | {"doubts": {}}

    group = group_for(encounter, name, count, hidden=hidden, alike=alike)
    if group.pk is None:
        action.create([group])
        roll_in(action, ThreeStatField, encounter, [group])
        monster.group = group
        action.create([monster])
    return muster(action, group, count, hp=profile_of(monster).max_hp.value)


@journalled
def reinforce(action: Action, *, group_id: int, count: int) -> None:
    group = open_group(action, group_id)
    muster(action, group, count, hp=profile_of(group.three_stat).max_hp.value)


@journalled
def edit_group(action: Action, *, group_id: int, edit: Edit) -> None:
    group = open_group(action, group_id)
    title, monster = group.title, group.three_stat
    old = profile_of(monster).max_hp.value
    if words := apply_edit(action, monster if edit.field in monster.figures else group, edit):
        new = profile_of(monster).max_hp.value
        for foe in group.foes.all() if new != old else ():
            action.write(foe, hp=hp_under_new_maximum(foe.hp, old, new))
        settle_doubt(action, monster, edit.field)
        action.secret = True
        action.tell(bold(title), ": ", words)


@journalled
def confirm_group(action: Action, *, group_id: int) -> None:
    group = open_group(action, group_id)
    if group.three_stat.doubts:
        action.write(group.three_stat, doubts={})
        action.secret = True
        action.tell(bold(group.title), ": figures checked")
