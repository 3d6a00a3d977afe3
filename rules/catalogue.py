"""Ordinary gear."""

import re
from dataclasses import replace
from functools import lru_cache

from rules.encumbrance import COINS, Gear, Kind
from rules.errors import Unreadable
from rules.words import one_and_many

_MELEE = (
    *("Battle axe", "Club", "Dagger", "Hand axe", "Lance", "Mace", "Polearm", "Short sword"),
    *("Silver dagger", "Spear", "Staff", "Sword", "Two-handed sword", "War hammer"),
)
_RANGED = ("Crossbow", "Javelin", "Long bow", "Short bow", "Sling")
_ITEMS = (
    *("Backpack", "Crowbar", "Garlic", "Grappling hook", "Hammer", "Holy symbol", "Holy water"),
    *("Lantern", "Large sack", "Mirror", "Oil flask", "Pole", "Potion", "Rope", "Shield"),
    *("Small sack", "Spell book", "Stakes and mallet", "Thieves’ tools", "Tinder box"),
    *("Waterskin", "Wine", "Wolfsbane"),
)
_BUNDLES = {
    "Arrows": 20,
    "Bolts": 30,
    "Iron spikes": 12,
    "Rations": 7,
    "Sling stones": 20,
    "Torches": 6,
}
CATALOGUE = {
    gear.name: gear
    for gear in (
        Gear("Leather armour", Kind.ARMOUR, armour=1),
        Gear("Chain mail", Kind.ARMOUR, armour=1),
        Gear("Plate mail", Kind.ARMOUR, armour=2),
        *(Gear(name, Kind.MELEE) for name in _MELEE),
        *(Gear(name, Kind.RANGED) for name in _RANGED),
        *(Gear(name) for name in _ITEMS),
        *(Gear(name, count=size, bundle=size) for name, size in _BUNDLES.items()),
        Gear("Gem", Kind.TREASURE, weight=1),
        Gear("Jewellery", Kind.TREASURE, weight=10),
    )
}
_ALSO_CALLED = {
    "leather": "Leather armour",
    "light armour": "Leather armour",
    "chain": "Chain mail",
    "plate": "Plate mail",
    "plate armour": "Plate mail",
    "heavy armour": "Plate mail",
    "oil": "Oil flask",
    "spike": "Iron spikes",
    "quarrel": "Bolts",
    "jewelry": "Jewellery",
}

# These take the slot of another thing, and keep their own name.
_AKIN = {
    **{"axe": "Hand axe", "bow": "Short bow", "longsword": "Sword", "greatsword": "Sword"},
    **dict.fromkeys(("diamond", "ruby", "emerald", "sapphire", "pearl", "opal"), "Gem"),
}
MOST_OF_ONE = 9999
HEALING_POTION = "1d6+1"


def read_gear(text: str) -> Gear:
    """Read "rope", "7 torches", "arrows (12)" or "Sword +1". An unknown thing is one item."""
    name, count = " ".join(text.split()), None
    name = re.sub(r"(?i)\b([12])[ -]?handed\b", lambda hands: _HANDED[hands[1]], name)
    if match := re.fullmatch(r"([0-9]+) (?:[x×] )?(?!ft\b|foot\b|feet\b)(.+)", name):
        name, count = match[2], int(match[1])
    elif match := re.fullmatch(r"(.+?) (?:\(([0-9]+)\)|[x×] ?([0-9]+))", name):
        name, count = match[1], int(match[2] or match[3])
    if name.lower() in (*COINS, "gold", "coins"):
        raise Unreadable("Coins are not gear. Type them under the coin’s own name, as in +500.")
    if count is not None and not 1 <= count <= MOST_OF_ONE:
        raise Unreadable(f"A count is from 1 to {MOST_OF_ONE:,}.")
    gear = _BY_KEY.get(_key(name)) or replace(_likeness(name), name=name[:1].upper() + name[1:])
    if gear.bundle > 1 and one_and_many(name)[1] != name:  # "torch" is one; "torches", a bundle
        count = count or 1
    if re.search(r"potion.*heal|heal.*potion", name.lower()):
        gear = replace(gear, potency=HEALING_POTION)
    return replace(gear, count=count or gear.count)


def plain_name(name: str) -> str:
    """What the catalogue calls a thing: "Silver arrows" are Arrows. Empty if it is not there."""
    like = _BY_KEY.get(_key(name)) or _likeness(name)
    return like.name if like.name in CATALOGUE else ""


def carried_as(gear: Gear, kind: Kind) -> Gear:
    """Armour is at least light, and treasure weighs at least a coin, until someone says less."""
    return replace(
        gear,
        kind=kind,
        armour=gear.armour or int(kind is Kind.ARMOUR),
        weight=gear.weight or int(kind is Kind.TREASURE),
    )


@lru_cache(maxsize=2048)
def _key(name: str) -> str:
    singular, _ = one_and_many(name.lower().replace("armor", "armour"))
    return re.sub(r"[\s'’-]", "", singular)


def _likeness(name: str) -> Gear:
    """A "Rusty sword +1" or a "Mace of the Saint" takes the slot of the plain thing."""
    words = re.split(r" of |[,(+]", name)[0].split()[-_MOST_WORDS:]
    endings = (_key(" ".join(words[start:])) for start in range(len(words)))
    return next((_LIKE[key] for key in endings if key in _LIKE), Gear(name))


_HANDED = {"1": "one-handed", "2": "two-handed"}
_MOST_WORDS = 6  # more than any name below has, so that a long text costs no more
_BY_KEY = {_key(name): gear for name, gear in CATALOGUE.items()} | {
    _key(alias): CATALOGUE[name] for alias, name in _ALSO_CALLED.items()
}
_LIKE = _BY_KEY | {alias: CATALOGUE[known] for alias, known in _AKIN.items()}
