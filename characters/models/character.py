from collections.abc import Iterable
from dataclasses import asdict
from typing import Any

from django.db import models

from campaigns import limits
from campaigns.models import Campaign, Member, Tracked
from rules.conditions import Condition, in_force
from rules.encumbrance import COINS, Gear, Kind, Load, weigh


class Creature(Tracked):
    """What characters and foes have in common."""

    hp = models.PositiveSmallIntegerField()
    conditions = models.JSONField(default=list)
    acted_at = models.PositiveBigIntegerField(null=True, help_text="By the campaign's clock.")

    class Meta:
        abstract = True

    def conditions_at(self, now: int) -> list[Condition]:
        return in_force((Condition(**held) for held in self.conditions), now)

    def can_act(self, now: int, *, owed: bool = False) -> bool:
        """One who is `owed` a simultaneous action gets it, whatever has befallen them."""
        if owed and self.acted_at != now:
            return True
        return self.hp > 0 and not any(held.helpless for held in self.conditions_at(now))

    @staticmethod
    def stored(conditions: list[Condition]) -> list[dict[str, Any]]:
        return [asdict(held) for held in conditions]


class Rank(models.IntegerChoices):
    FRONT = 1, "Front rank"
    MIDDLE = 2, "Middle rank"
    REAR = 3, "Rear rank"


class Character(Creature):
    """The part of a sheet that does not depend on the game. With no owner, referees play it."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="characters")
    owner = models.ForeignKey(Member, models.RESTRICT, null=True, related_name="characters")
    employer = models.ForeignKey("self", models.SET_NULL, null=True, related_name="henchmen")
    name = models.CharField(max_length=limits.NAME)
    class_name = models.CharField(max_length=limits.NAME)
    level = models.PositiveSmallIntegerField()
    xp = models.PositiveIntegerField(default=0)
    rank = models.PositiveSmallIntegerField(choices=Rank, default=Rank.FRONT)
    initiative = models.SmallIntegerField(null=True)
    notes = models.TextField(default="")
    retired = models.BooleanField(default=False)
    pp = models.PositiveIntegerField(default=0)
    gp = models.PositiveIntegerField(default=0)
    ep = models.PositiveIntegerField(default=0)
    sp = models.PositiveIntegerField(default=0)
    cp = models.PositiveIntegerField(default=0)

    class Meta:
        ordering = ["rank", "id"]

    @property
    def key(self) -> str:
        return f"c{self.pk}"

    @property
    def purse(self) -> dict[str, int]:
        return {coin: getattr(self, coin) for coin in COINS}

    def load(self, items: Iterable["Item"]) -> Load:
        coins = sum(self.purse.values())
        return weigh((item.gear for item in items), coins, limited=self.campaign.slot_limits)

    def is_played_by(self, member: Member) -> bool:
        return member.is_referee or self.owner_id == member.pk


class WeaponFigures(Tracked):
    """What the 9-stat game needs to know about a weapon."""

    dex_bonus = models.SmallIntegerField(default=0)
    str_bonus = models.SmallIntegerField(default=0)
    success = models.CharField(max_length=limits.NAME, default="1d8")
    failure = models.CharField(max_length=limits.NAME, default="1d4")
    parry = models.CharField(max_length=limits.NAME, default="1d6")
    light = models.BooleanField(default=False)

    class Meta:
        abstract = True


class Item(WeaponFigures):
    holder = models.ForeignKey(Character, models.CASCADE, related_name="items")
    name = models.CharField(max_length=limits.NAME)
    kind = models.CharField(max_length=10, choices=[(kind.value, kind.value) for kind in Kind])
    count = models.PositiveSmallIntegerField(default=1)
    bundle = models.PositiveSmallIntegerField(default=1, help_text="How many share a slot.")
    armour = models.PositiveSmallIntegerField(default=0)
    weight = models.PositiveSmallIntegerField(default=0, help_text="In coins, each.")

    part_of = "holder_id"

    class Meta:
        ordering = ["id"]
        constraints = [
            models.CheckConstraint(condition=models.Q(bundle__gte=1), name="bundles_hold_something")
        ]

    @property
    def gear(self) -> Gear:
        return Gear(self.name, Kind(self.kind), self.count, self.bundle, self.armour, self.weight)
