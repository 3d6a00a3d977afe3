"""Monsters out of an old-school module's text, converted to the 3-stat game."""

from rules.statblocks.monster import Ability, Doubt, Monster, Reading, Unread
from rules.statblocks.reading import (
    MOST_CHARACTERS,
    looks_like_statblock,
    read_module,
    read_statblocks,
)

__all__ = [
    "MOST_CHARACTERS",
    "Ability",
    "Doubt",
    "Monster",
    "Reading",
    "Unread",
    "looks_like_statblock",
    "read_module",
    "read_statblocks",
]
