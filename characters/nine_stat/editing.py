"""Changes to a sheet that its pools must follow."""

from campaigns.errors import Missing
from campaigns.journal.action import Action, journalled
from campaigns.journal.edits import Edit, apply_edit
from campaigns.journal.story import bold
from characters.models import Creature, NineStats, Poise
from characters.nine_stat.figures import WEAPON_KINDS
from characters.services.access import controlled
from rules.nine_stat.harm import under_new_maximum


def follow_maximums(
    action: Action, creature: Creature, poise: Poise, old: dict[str, int], stats: NineStats
) -> None:
    """A new vitality neither sends anyone to Death's gate nor brings them back."""
    position = under_new_maximum(poise.position, old["stability"], stats.stability)
    action.write(poise, position=position)
    if creature.hp:
        action.write(
            creature, hp=under_new_maximum(creature.hp, old["vitality"], stats.vitality) or 1
        )


@journalled
def edit_sheet(action: Action, *, character_id: int, edit: Edit) -> None:
    character = controlled(action, character_id)
    name, sheet = character.name, character.nine_stat
    old = sheet.stats
    if words := apply_edit(action, sheet if hasattr(sheet, edit.field) else character, edit):
        follow_maximums(action, character, sheet, old, sheet)
        action.tell(bold(name), ": ", words)


@journalled
def wield(action: Action, *, character_id: int, item_id: int) -> None:
    character = controlled(action, character_id)
    weapon = character.items.filter(pk=item_id, kind__in=WEAPON_KINDS).first()
    if weapon is None:
        raise Missing(f"{character.name} has no such weapon.")
    if character.nine_stat.weapon_id != item_id:
        action.write(character.nine_stat, weapon_id=item_id)
        action.tell(bold(character.name), f" readies {weapon.name}")
