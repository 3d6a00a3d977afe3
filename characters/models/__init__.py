from characters.models.character import Character, Creature, Item, Rank
from characters.models.library import LibraryRow, Mind, Spell, Weapon
from characters.models.nine_stat import AskedCheck, KnownSpell, NineStats, NineStatSheet, Poise
from characters.models.three_stat import ThreeStatSheet

__all__ = [
    "AskedCheck",
    "Character",
    "Creature",
    "Item",
    "KnownSpell",
    "LibraryRow",
    "Mind",
    "NineStatSheet",
    "NineStats",
    "Poise",
    "Rank",
    "Spell",
    "ThreeStatSheet",
    "Weapon",
]
