"""A campaign's spells: the classics, overlaid by whatever its referees have changed or added."""

from dataclasses import asdict

from django.db.models import QuerySet

from campaigns.errors import Missing
from campaigns.journal.action import Action, journalled
from campaigns.journal.edits import Edit, apply_edit
from campaigns.journal.story import bold
from campaigns.models import Campaign
from campaigns.queries import compiled
from characters.models import BookSpell, ThreeStatSpell
from characters.three_stat.room import require_room_for_spells
from rules.three_stat.classic_spells import CLASSIC_SPELLS
from rules.three_stat.spells import Spell


def grimoire(campaign: Campaign) -> dict[str, Spell]:
    own = {row.slug: row.spell for row in _own(campaign)}
    return CLASSIC_SPELLS | own


@compiled
def _own(campaign: Campaign) -> QuerySet[ThreeStatSpell]:
    return ThreeStatSpell.objects.filter(campaign=campaign)


def spell_at(spells: dict[str, Spell], slug: str) -> Spell:
    if slug not in spells:
        raise Missing("There is no such spell.")
    return spells[slug]


@journalled
def add_spell(action: Action, *, name: str, school: str, level: int) -> None:
    action.require_referee("add spells")
    require_room_for_spells(action.campaign, 1)
    # The revision never repeats, so no book can mistake this for a spell that was deleted.
    slug = f"own-{action.campaign.revision}"
    _keep(action, slug, Spell(name, school, level))
    action.tell("New spell: ", bold(name))


@journalled
def edit_spell(action: Action, *, slug: str, edit: Edit) -> None:
    action.require_referee("change spells")
    spell = spell_at(grimoire(action.campaign), slug)
    row = ThreeStatSpell.objects.filter(campaign=action.campaign, slug=slug).first()
    if words := apply_edit(action, row or _keep(action, slug, spell), edit):
        action.tell(bold(spell.name), ": ", words)


@journalled
def delete_spell(action: Action, *, slug: str) -> None:
    """A classic goes back to its first figures. Any other is struck from every book."""
    action.require_referee("change spells")
    row = ThreeStatSpell.objects.filter(campaign=action.campaign, slug=slug).first()
    if row is None:
        raise Missing("That is not one of the campaign’s own spells.")
    action.claim(f"spell-{slug}")
    action.remove(row)
    if slug not in CLASSIC_SPELLS:
        for known in BookSpell.objects.filter(character__campaign=action.campaign, slug=slug):
            action.remove(known)
    action.tell(bold(row.name), " is as it was" if slug in CLASSIC_SPELLS else " is deleted")


def rely_on(action: Action, slug: str) -> None:
    """A spell cannot be unmade by undo while a book has it."""
    action.mention(
        ThreeStatSpell.objects.filter(campaign=action.campaign, slug=slug).exclude(
            slug__in=CLASSIC_SPELLS
        )
    )


def _keep(action: Action, slug: str, spell: Spell) -> ThreeStatSpell:
    row = ThreeStatSpell(campaign=action.campaign, slug=slug, **asdict(spell))
    action.claim(f"spell-{slug}")
    action.create([row])
    return row
