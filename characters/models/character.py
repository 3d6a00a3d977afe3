from collections.abc import Iterable
from dataclasses import asdict
from functools import lru_cache
from typing import Any

from django.db import models

from campaigns import limits
from campaigns.models import Campaign, Member, Tracked
from rules.conditions import OUT_OF_THE_FIGHT, SURPRISED, Condition, in_force
from rules.encumbrance import COINS, Gear, Kind, Load, weigh
from rules.loot.shares import usual_share
from rules.money import at_most
from rules.three_stat.potions import draught

UNPLACED = 9999


class Creature(Tracked):
    """What characters and foes have in common."""

    hp = models.PositiveSmallIntegerField()
    conditions = models.JSONField(default=list)
    acted_at = models.PositiveBigIntegerField(null=True, help_text="By the campaign's clock.")

    class Meta:
        abstract = True

    def conditions_at(self, now: int) -> list[Condition]:
        if not self.conditions:
            return []
        return in_force((Condition(**held) for held in self.conditions), now)

    def can_act(self, now: int, *, owed: bool = False) -> bool:
        """One who is `owed` a simultaneous action gets it, whatever has befallen them."""
        if owed and self.acted_at != now:
            return True
        return self.hp > 0 and not any(held.helpless for held in self.conditions_at(now))

    def is_beaten(self, now: int) -> bool:
        """Down or helpless. Surprise passes too soon to count."""
        held = (one for one in self.conditions_at(now) if one.helpless)
        return not self.hp or any(one.name != SURPRISED for one in held)

    def is_fighting(self, now: int) -> bool:
        """Neither down, nor fled or surrendered."""
        return self.hp > 0 and not any(c.name in OUT_OF_THE_FIGHT for c in self.conditions_at(now))

    @staticmethod
    def stored(conditions: list[Condition]) -> list[dict[str, Any]]:
        return [asdict(held) for held in conditions]


class Purse(Tracked):
    """What characters and carriers have in common."""

    pp = models.PositiveIntegerField(default=0)
    gp = models.PositiveIntegerField(default=0)
    ep = models.PositiveIntegerField(default=0)
    sp = models.PositiveIntegerField(default=0)
    cp = models.PositiveIntegerField(default=0)
    loot = models.JSONField(default=dict, help_text="The coins among these that await sharing.")
    in_camp = models.BooleanField(default=False)

    class Meta:
        abstract = True

    @property
    def purse(self) -> dict[str, int]:
        return {coin: getattr(self, coin) for coin in COINS}

    @property
    def unshared(self) -> dict[str, int]:
        return at_most(self.loot, self.purse)


class Rank(models.IntegerChoices):
    FRONT = 1, "Front rank"
    MIDDLE = 2, "Middle rank"
    REAR = 3, "Rear rank"


class Character(Creature, Purse):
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
    place = models.PositiveSmallIntegerField(default=UNPLACED, help_text="Within the rank.")
    share = models.PositiveSmallIntegerField(null=True, help_text="In percent of a full one.")

    class Meta:
        ordering = ["rank", "place", "id"]

    @property
    def key(self) -> str:
        return f"c{self.id}"

    @property
    def share_due(self) -> int:
        return usual_share(retainer=bool(self.employer_id)) if self.share is None else self.share

    def load(self, items: Iterable["Item"]) -> Load:
        coins = self.pp + self.gp + self.ep + self.sp + self.cp
        return weigh([item.gear for item in items], coins, limited=self.campaign.slot_limits)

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
    holder = models.ForeignKey(Character, models.CASCADE, null=True, related_name="items")
    carrier = models.ForeignKey("Carrier", models.CASCADE, null=True, related_name="items")
    name = models.CharField(max_length=limits.NAME)
    kind = models.CharField(max_length=10, choices=[(kind.value, kind.value) for kind in Kind])
    count = models.PositiveSmallIntegerField(default=1)
    bundle = models.PositiveSmallIntegerField(default=1, help_text="How many share a slot.")
    armour = models.PositiveSmallIntegerField(default=0)
    weight = models.PositiveSmallIntegerField(default=0, help_text="In coins, each.")
    value = models.PositiveIntegerField(default=0, help_text="In gp, each.")
    potency = models.CharField(max_length=limits.NAME, default="", help_text="A potion's dice.")
    harms = models.BooleanField(default=False, help_text="Whether those dice are damage.")
    loot = models.BooleanField(default=False, help_text="Whether it awaits sharing.")

    part_of = "holder_id"

    class Meta:
        ordering = ["id"]
        constraints = [
            models.CheckConstraint(
                condition=models.Q(bundle__gte=1), name="bundles_hold_something"
            ),
            models.CheckConstraint(
                condition=models.Q(holder=None) ^ models.Q(carrier=None), name="in_one_place"
            ),
        ]

    @property
    def gear(self) -> Gear:
        figures = (self.count, self.bundle, self.armour, self.weight, self.value, self.potency)
        return _gear(self.name, self.kind, *figures)

    @property
    def likeness(self) -> tuple[object, ...]:
        """Equal for things that differ only in how many there are, and where."""
        apart = ("id", "count", "holder", "carrier")
        return tuple(getattr(self, f.name) for f in self._meta.fields if f.name not in apart)

    @property
    def takes_effect(self) -> bool:
        return draught(self.name, self.potency) is not None

    @property
    def called(self) -> str:
        return f"{self.name} ({self.count:,})" if self.count > 1 or self.bundle > 1 else self.name


@lru_cache(maxsize=1024)
def _gear(name: str, kind: str, *figures: Any) -> Gear:
    """A party carries the same few things many times over."""
    return Gear(name, Kind(kind), *figures)
