"""A 9-stat campaign's own weapons, spells and states of mind."""

from django.db import models

from campaigns import limits
from campaigns.models import Campaign, Tracked
from characters.models.character import WeaponFigures
from rules.nine_stat.creature import Ability
from rules.nine_stat.spells import SPELL_DC, Keyword


def _words() -> "models.CharField[str, str]":
    return models.CharField(max_length=limits.NAME, default="")


def _number() -> "models.SmallIntegerField[int, int]":
    return models.SmallIntegerField(default=0)


class LibraryRow(Tracked):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    name = models.CharField(max_length=limits.NAME)
    text = models.TextField(default="")
    hidden = models.BooleanField(default=False, help_text="From players.")
    sample = models.BooleanField(default=False)

    class Meta:
        abstract = True
        ordering = ["id"]


class Weapon(LibraryRow, WeaponFigures):
    ranged = models.BooleanField(default=False)


class Spell(LibraryRow):
    cost = models.PositiveSmallIntegerField(default=1)
    uses = models.PositiveSmallIntegerField(default=1)
    multi_use = models.BooleanField(default=False)
    focus = models.BooleanField(default=False)
    bonus_action = models.BooleanField(default=False)
    classes = _words()
    races = _words()
    keyword = models.CharField(max_length=20, default=Keyword.NONE.value)
    ability = models.CharField(max_length=20, default=Ability.INT.value)
    dc = models.PositiveSmallIntegerField(default=SPELL_DC)
    damage = _words()
    to_hp = models.BooleanField(default=False)
    healing = _words()
    condition = _words()
    lasts = _words()
    helpless = models.BooleanField(default=False)
    failed_damage = _words()
    failed_healing = _words()
    failed_condition = _words()
    backfires = models.BooleanField(default=False)


class Mind(LibraryRow):
    """A state of mind. An edge is −1 for disadvantage or 1 for advantage."""

    dexterity_bonus = _number()
    dexterity_edge = _number()
    strength_bonus = _number()
    strength_edge = _number()
    charisma_bonus = _number()
    charisma_edge = _number()
    intelligence_bonus = _number()
    intelligence_edge = _number()
    wisdom_bonus = _number()
    wisdom_edge = _number()
    constitution_bonus = _number()
    constitution_edge = _number()
