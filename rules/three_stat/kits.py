"""Starting gear that fits in the slots, and where those who carry it march."""

from rules.catalogue import CATALOGUE
from rules.three_stat.classes import Class

_KITS = {
    "Fighter": ("Chain mail", "Sword", "Shield", "Torches", "Rations"),
    "Cleric": ("Chain mail", "Mace", "Holy symbol", "Torches", "Rations"),
    "Magic-User": ("Dagger", "Spell book", "Lantern", "Oil flask", "Rations"),
    "Thief": ("Leather armour", "Short sword", "Sling", "Sling stones", "Thieves’ tools", "Rope"),
    "Dwarf": ("Chain mail", "Battle axe", "Iron spikes", "Hammer", "Rations"),
    "Elf": ("Chain mail", "Sword", "Long bow", "Arrows", "Spell book", "Rations"),
    "Halfling": ("Leather armour", "Short sword", "Sling", "Sling stones", "Rations"),
    "Normal Human": ("Leather armour", "Spear", "Torches", "Rations"),
    "Archer": ("Leather armour", "Dagger", "Short bow", "Arrows", "Rations"),
    "Torchbearer": ("Club", "Torches", "Torches", "Tinder box", "Rations"),
    "Porter": ("Dagger", "Large sack", "Rations"),
}
KITS = {kit: tuple(CATALOGUE[name] for name in names) for kit, names in _KITS.items()}
_BEHIND_THE_FRONT = {
    **dict.fromkeys(("Thief", "Halfling", "Torchbearer", "Porter"), 2),
    **dict.fromkeys(("Magic-User", "Archer"), 3),
}


def usual_kit(of_class: Class) -> str:
    return of_class.name if of_class.name in KITS else of_class.column.value


def usual_rank(kit: str) -> int:
    """Counted from the front, which is for those with armour and a weapon for melee."""
    return _BEHIND_THE_FRONT.get(kit, 1)
