from typing import Any

from django.db import models

from campaigns import limits
from campaigns.models import Campaign, Tracked
from combat.models.encounter import Group
from rules.statblocks import Ability
from rules.statblocks.abilities import read_abilities
from rules.three_stat.morale import DEFAULT_MORALE

_CALLED = {"hd": "HD", "armour": "AC", "class_name": "scores", "count": "number"}


class MonsterFigures(Tracked):
    """As printed. With a class it is an NPC, and `hd` is its level."""

    hd = models.CharField(max_length=limits.NAME)
    armour = models.PositiveSmallIntegerField()
    attacks = models.CharField(max_length=limits.NAME)
    rider = models.CharField(max_length=limits.NAME, default="")
    rider_lasts = models.CharField(max_length=limits.NAME, default="")
    class_name = models.CharField(max_length=limits.NAME, default="")
    phy = models.PositiveSmallIntegerField(default=2)
    men = models.PositiveSmallIntegerField(default=2)
    spr = models.PositiveSmallIntegerField(default=2)
    morale = models.PositiveSmallIntegerField(default=DEFAULT_MORALE)
    xp = models.PositiveIntegerField(null=True, help_text="Each, in place of what its HD give.")
    movement = models.CharField(max_length=limits.NAME, default="")
    abilities = models.TextField(default="", help_text="One to a line.")
    original = models.TextField(default="", help_text="The stat block that this was read from.")
    doubts = models.JSONField(default=dict, help_text="What to check in that reading, by field.")

    class Meta:
        abstract = True

    @property
    def figures(self) -> dict[str, Any]:
        names = (field.name for field in MonsterFigures._meta.fields if field.name != "deleted")
        return {name: getattr(self, name) for name in names}

    @property
    def specials(self) -> list[Ability]:
        return read_abilities(self.abilities)

    @property
    def to_check(self) -> dict[str, str]:
        """Each doubt, under what a referee calls its field."""
        return {_CALLED.get(field, field): doubt for field, doubt in self.doubts.items()}


class ThreeStatMonster(MonsterFigures):
    """A group's own copy of its figures."""

    group = models.OneToOneField(Group, models.CASCADE, related_name="three_stat")
    morale_passes = models.PositiveSmallIntegerField(default=0)
    broken = models.BooleanField(default=False, help_text="Failed morale, and yet to act on it.")

    part_of = "group_id"


class Beast(MonsterFigures):
    """In a campaign's bestiary: its own, or its own version of the classic with the same slug."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    slug = models.CharField(max_length=limits.NAME)
    name = models.CharField(max_length=limits.NAME)
    count = models.CharField(max_length=limits.NAME, default="1", help_text="A number, or dice.")

    class Meta:
        ordering = ["id"]
