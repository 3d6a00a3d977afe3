from django.db import models

from campaigns import limits
from campaigns.models import Tracked
from combat.models.encounter import Group
from rules.three_stat.morale import DEFAULT_MORALE


class ThreeStatMonster(Tracked):
    """A group's figures, as printed. With a class it is an NPC, and `hd` is its level."""

    group = models.OneToOneField(Group, models.CASCADE, related_name="three_stat")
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
    morale_passes = models.PositiveSmallIntegerField(default=0)
    broken = models.BooleanField(default=False, help_text="Failed morale, and yet to act on it.")

    part_of = "group_id"
