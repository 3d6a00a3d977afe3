"""Starting gear that fits in the slots."""

from rules.catalogue import CATALOGUE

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
