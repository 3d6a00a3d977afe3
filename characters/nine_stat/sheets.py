"""A character with all that the 9-stat rules need to know of them."""

from dataclasses import dataclass

from django.db.models import QuerySet

from characters.models import Character, Item, KnownSpell
from characters.nine_stat.figures import WEAPON_KINDS, fighter_of, weapon_of
from characters.services.holders import with_items
from rules.nine_stat.creature import Fighter
from rules.nine_stat.spells import attuned


@dataclass(frozen=True)
class Sheet:
    character: Character
    items: list[Item]
    spells: list[KnownSpell]

    @property
    def weapons(self) -> list[Item]:
        """The one in hand comes first."""
        held = (item for item in self.items if item.kind in WEAPON_KINDS)
        return sorted(held, key=lambda item: item.pk != self.character.nine_stat.weapon_id)

    @property
    def attuned(self) -> int:
        return attuned((known.spell.cost, known.copies) for known in self.spells)

    @property
    def fighter(self) -> Fighter:
        one, weapon = self.character, weapon_of(next(iter(self.weapons), None))
        return fighter_of(one.key, one.name, one.hp, one.nine_stat, one.nine_stat, weapon)


def load_sheets(characters: QuerySet[Character]) -> list[Sheet]:
    """Three queries, however many characters."""
    loaded = list(characters.select_related("nine_stat__mind"))
    known: dict[int, list[KnownSpell]] = {character.pk: [] for character in loaded}
    for row in KnownSpell.objects.filter(
        character_id__in=known, spell__deleted=False
    ).select_related("spell"):
        known[row.character_id].append(row)
    return [Sheet(character, items, known[character.pk]) for character, items in with_items(loaded)]
