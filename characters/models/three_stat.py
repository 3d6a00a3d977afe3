from dataclasses import fields

from django.db import models

from campaigns import limits
from campaigns.models import Campaign, Tracked
from characters.models.character import Character
from rules.three_stat.classes import Column
from rules.three_stat.effects import Saving
from rules.three_stat.profile import SPEED
from rules.three_stat.spells import School, Spell


class ThreeStatSheet(Tracked):
    character = models.OneToOneField(Character, models.CASCADE, related_name="three_stat")
    phy = models.PositiveSmallIntegerField()
    men = models.PositiveSmallIntegerField()
    spr = models.PositiveSmallIntegerField()
    column = models.CharField(max_length=10, choices=[(c.value, c.value) for c in Column])
    offered_twos = models.BooleanField(default=False)
    speed = models.PositiveSmallIntegerField(default=SPEED)
    loyalty = models.PositiveSmallIntegerField(default=7)
    xp_modifier = models.SmallIntegerField(default=0, help_text="In percent.")
    max_hp_override = models.PositiveSmallIntegerField(null=True)
    armour_override = models.PositiveSmallIntegerField(null=True)
    cb_override = models.PositiveSmallIntegerField(null=True)
    wage = models.PositiveSmallIntegerField(default=0, help_text="In gp a day, for a retainer.")
    back_pay = models.PositiveIntegerField(default=0)
    # A flame burns until a time by the campaign's clock. Once doused it keeps the seconds it had.
    flame = models.CharField(max_length=10, default="")
    burns_until = models.PositiveBigIntegerField(null=True)
    fuel_left = models.PositiveIntegerField(default=0)
    died_at = models.PositiveBigIntegerField(null=True)
    died_where = models.CharField(max_length=limits.NAME, default="")
    died_how = models.CharField(max_length=limits.REMARK, default="")

    part_of = "character_id"

    def burns_for(self, now: int) -> int:
        return max(0, (self.burns_until or 0) - now)


def _words() -> "models.CharField[str, str]":
    return models.CharField(max_length=limits.NAME, default="")


class ThreeStatSpell(Tracked):
    """A campaign's own spell, or its own version of the classic one with the same slug."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    slug = models.CharField(max_length=limits.NAME)
    name = _words()
    school = models.CharField(max_length=10, default=School.MAGIC_USER.value)
    level = models.PositiveSmallIntegerField(default=1)
    dice = _words()
    heals = models.BooleanField(default=False)
    saving = models.CharField(max_length=10, default=Saving.NONE.value)
    ignores_armour = models.BooleanField(default=False)
    condition = _words()
    lasts = _words()
    helpless = models.BooleanField(default=False)
    most = _words()
    total_hd = _words()
    most_hd = models.PositiveSmallIntegerField(default=0)
    text = models.TextField(default="")

    class Meta:
        ordering = ["id"]

    @property
    def spell(self) -> Spell:
        return Spell(**{field.name: getattr(self, field.name) for field in fields(Spell)})


class BookSpell(Tracked):
    """A spell in one character's book. Of the copies `memorised`, some have been `cast` today."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="book")
    slug = models.CharField(max_length=limits.NAME)
    memorised = models.PositiveSmallIntegerField(default=0)
    cast = models.PositiveSmallIntegerField(default=0)

    part_of = "character_id"

    class Meta:
        ordering = ["id"]

    @property
    def ready(self) -> int:
        return self.memorised - self.cast
