"""The names and figures of the B/X spells. What has no figures is left to the referee's book."""

import re
from dataclasses import replace

from rules.three_stat.effects import Saving
from rules.three_stat.spells import School, Spell


def _told(*names: str) -> tuple[Spell, ...]:
    return tuple(Spell(name) for name in names)


def _for(lasts: str, name: str, condition: str = "", most: str = "1") -> Spell:
    """A spell that stays on its subject, or on its caster as a reminder of when it ends."""
    return Spell(name, condition=condition or name.lower(), lasts=lasts, most=most)


def _unless_saved(name: str, condition: str, lasts: str = "", most: str = "1") -> Spell:
    return Spell(name, saving=Saving.NEGATES, condition=condition, lasts=lasts, most=most)


def _cure_and_cause(wounds: str, dice: str) -> tuple[Spell, Spell]:
    cause = Spell(f"Cause {wounds}", dice=dice, most="1", text="Needs a hit in melee.")
    return Spell(f"Cure {wounds}", dice=dice, heals=True, most="1"), cause


_CLERIC = (
    (
        *_cure_and_cause("Light Wounds", "1d6+1"),
        _unless_saved("Cause Fear", "frightened", "2 turns"),
        _for("6 turns", "Detect Evil"),
        _for("2 turns", "Detect Magic"),
        _for("12 turns", "Light"),
        _for("12 turns", "Darkness"),
        _for("12 turns", "Protection from Evil"),
        _for("2 turns", "Remove Fear"),
        _for("6 turns", "Resist Cold", most=""),
        *_told("Purify Food and Water"),
    ),
    (
        _for("6 turns", "Bless", "blessed", most=""),
        _unless_saved("Blight", "blighted", "6 turns", most=""),
        _for("2 turns", "Find Traps"),
        _unless_saved("Hold Person", "held", "9 turns", most="1d4"),
        _for("2 turns", "Resist Fire"),
        _for("12 turns", "Silence 15′ Radius", "silenced", most=""),
        _for("6 turns", "Speak with Animals"),
        *_told("Know Alignment", "Snake Charm"),
    ),
    (
        _for("", "Continual Light"),
        _for("", "Continual Darkness"),
        _unless_saved("Cause Disease", "diseased"),
        _unless_saved("Curse", "cursed"),
        _for("12 turns", "Growth of Animal"),
        _for("6 turns", "Locate Object"),
        _for("1 turn", "Striking"),
        *_told("Cure Disease", "Remove Curse"),
    ),
    (
        *_cure_and_cause("Serious Wounds", "2d6+2"),
        _for("12 turns", "Protection from Evil 10′ Radius", "protection from evil", most=""),
        _for("3 turns", "Speak with Plants"),
        _for("6 turns", "Sticks to Snakes"),
        *_told("Create Water", "Neutralise Poison"),
    ),
    (
        _for("3 turns", "Commune"),
        Spell("Finger of Death", saving=Saving.OR_DIE, most="1"),
        _unless_saved("Quest", "on a quest"),
        *_told("Create Food", "Dispel Evil", "Insect Plague", "Raise Dead"),
    ),
)
_MAGIC_USER = (
    (
        _unless_saved("Charm Person", "charmed"),
        _for("2 turns", "Detect Magic"),
        _for("6 turns", "Floating Disc"),
        _for("2d6 turns", "Hold Portal"),
        _for("6+L turns", "Light"),
        _for("6+L turns", "Darkness"),
        Spell("Magic Missile", dice="Md6+M", most="1"),
        _for("6 turns", "Protection from Evil"),
        _for("2 turns", "Read Languages"),
        _for("1 turn", "Read Magic"),
        _for("2 turns", "Shield"),
        Spell("Sleep", condition="asleep", lasts="4d4 turns", total_hd="2d8", most_hd=4),
        _for("2 turns", "Ventriloquism"),
    ),
    (
        _for("", "Continual Light"),
        _for("", "Continual Darkness"),
        _for("2 turns", "Detect Evil"),
        _for("6 turns", "Detect Invisible"),
        _for("12 turns", "ESP"),
        _for("", "Invisibility", "invisible"),
        _for("6+L turns", "Levitate"),
        _for("2 turns", "Locate Object"),
        _for("6 turns", "Mirror Image"),
        Spell("Web", condition="webbed", lasts="48 turns", helpless=True),
        *_told("Knock", "Phantasmal Force", "Wizard Lock"),
    ),
    (
        _for("12 turns", "Clairvoyance"),
        Spell("Fire Ball", dice="Ld6", saving=Saving.HALVES),
        _for("1d6+L turns", "Fly", "flying"),
        _for("3 turns", "Haste", "hasted", most="24"),
        _unless_saved("Hold Person", "held", "L turns", most="1d4"),
        _for("1 day", "Infravision"),
        _for("", "Invisibility 10′ Radius", "invisible", most=""),
        Spell("Lightning Bolt", dice="Ld6", saving=Saving.HALVES),
        _for("12 turns", "Protection from Evil 10′ Radius", "protection from evil", most=""),
        _for("12 turns", "Protection from Normal Missiles"),
        _for("1 day", "Water Breathing"),
        *_told("Dispel Magic"),
    ),
    (
        replace(
            _unless_saved("Charm Monster", "charmed", most="3d6"), text="Only one if over 3 HD."
        ),
        replace(
            _unless_saved("Confusion", "confused", "12 rounds", most="3d6"),
            text="No save at 2 HD or less.",
        ),
        _unless_saved("Curse", "cursed"),
        _unless_saved("Polymorph Others", "polymorphed"),
        _for("6+L turns", "Polymorph Self", "polymorphed"),
        _for("12 turns", "Wall of Ice"),
        _for("6 turns", "Wizard Eye"),
        *_told("Dimension Door", "Growth of Plants", "Hallucinatory Terrain", "Massmorph"),
        *_told("Remove Curse", "Wall of Fire"),
    ),
    (
        Spell("Cloudkill", saving=Saving.OR_DIE, most_hd=4, text="All in it lose 1 HP a round."),
        _unless_saved("Feeblemind", "feebleminded"),
        _unless_saved("Hold Monster", "held", "6+L turns", most="1d4"),
        _for("3 turns", "Pass-Wall"),
        _for("6 rounds", "Telekinesis"),
        *_told("Animate Dead", "Conjure Elemental", "Contact Higher Plane", "Magic Jar"),
        *_told("Teleport", "Transmute Rock to Mud", "Wall of Stone"),
    ),
    (
        _for("12 turns", "Anti-Magic Shell"),
        Spell("Death Spell", saving=Saving.OR_DIE, total_hd="4d8", most_hd=7),
        Spell("Disintegrate", saving=Saving.OR_DIE, most="1"),
        _unless_saved("Flesh to Stone", "petrified"),
        _unless_saved("Geas", "under a geas"),
        _for("10 turns", "Lower Water"),
        _for("6 turns", "Move Earth"),
        _for("6 turns", "Part Water"),
        _for("6 turns", "Projected Image"),
        *_told("Control Weather", "Invisible Stalker", "Reincarnation", "Stone to Flesh"),
    ),
)

# Spell books store these keys, so a spell's name and school must not change here.
CLASSIC_SPELLS = {
    re.sub(r"[^a-z0-9]+", "-", f"{school[0]}-{spell.name}".lower()): replace(
        spell, school=school.value, level=level, saving=str(spell.saving)
    )
    for school, levels in ((School.CLERIC, _CLERIC), (School.MAGIC_USER, _MAGIC_USER))
    for level, spells in enumerate(levels, 1)
    for spell in spells
}
