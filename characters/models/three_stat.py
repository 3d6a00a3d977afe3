from django.db import models

from campaigns.models import Tracked
from characters.models.character import Character
from rules.three_stat.classes import Column
from rules.three_stat.profile import SPEED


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

    part_of = "character_id"
