from django.db import models

from campaigns.models import Campaign, Tracked
from characters.models import LibraryRow, NineStats, Poise, Weapon
from combat.models.encounter import Foe, Group


class Armed(NineStats):
    weapon = models.ForeignKey(Weapon, models.RESTRICT, null=True, related_name="+")
    spare = models.ForeignKey(Weapon, models.RESTRICT, null=True, related_name="+")

    class Meta:
        abstract = True


class FoeKind(LibraryRow, Armed):
    """A foe in the library."""


class NineStatMonster(Armed):
    """A group's own copy of its figures."""

    group = models.OneToOneField(Group, models.CASCADE, related_name="nine_stat")
    seat = models.PositiveBigIntegerField(null=True, help_text="Breaks a tie in initiative.")

    part_of = "group_id"


class NineStatFoe(Poise):
    foe = models.OneToOneField(Foe, models.CASCADE, related_name="nine_stat")
    cast = models.JSONField(default=dict, help_text="Uses spent, by spell id.")

    part_of = "foe_id"


class Might(Tracked):
    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="might")
    points = models.PositiveSmallIntegerField(default=0)
