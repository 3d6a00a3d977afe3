from characters.models.character import Character, Creature, Item, Rank
from characters.models.library import LibraryRow, Mind, Spell, Weapon
from characters.models.nine_stat import AskedCheck, KnownSpell, NineStats, NineStatSheet, Poise
from characters.models.party import Carrier, Delve, Formation
from characters.models.three_stat import BookSpell, ThreeStatSheet, ThreeStatSpell

__all__ = [
    "AskedCheck",
    "BookSpell",
    "Carrier",
    "Character",
    "Creature",
    "Delve",
    "Formation",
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
    "ThreeStatSpell",
    "Weapon",
]
