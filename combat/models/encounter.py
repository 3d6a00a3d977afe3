from django.db import models

from campaigns import limits
from campaigns.models import Campaign, Tracked
from characters.models import Creature


class State(models.TextChoices):
    PREPARED = "prepared"
    RUNNING = "running"
    ENDED = "ended"


class Encounter(Tracked):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="encounters")
    name = models.CharField(max_length=limits.NAME, help_text="For referees only.")
    state = models.CharField(max_length=10, choices=State, default=State.PREPARED)
    round = models.PositiveIntegerField(default=0)
    ended_at = models.PositiveBigIntegerField(null=True, help_text="By the campaign's clock.")
    individual = models.BooleanField(default=False)
    # With individual initiative: the Place whose turn it is, as [initiative, *tiebreak].
    turn = models.JSONField(null=True)
    # With side initiative: this round's two dice, how many sides have had their go, and on a tie
    # the keys of all who could act when the round began.
    party_die = models.PositiveSmallIntegerField(default=0)
    foes_die = models.PositiveSmallIntegerField(default=0)
    phase = models.PositiveSmallIntegerField(default=0)
    owed = models.JSONField(default=list)
    # For morale: the keys of the characters who went in alive, and the losses already checked for.
    entered = models.JSONField(default=list)
    weathered = models.JSONField(default=list)

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(
                fields=["campaign"], condition=models.Q(state="running"), name="one_fight_at_a_time"
            )
        ]

    @property
    def running(self) -> bool:
        return self.state == State.RUNNING


class Group(Tracked):
    """Foes of one kind, who share their numbers and their initiative."""

    encounter = models.ForeignKey(Encounter, models.CASCADE, related_name="groups")
    name = models.CharField(max_length=limits.NAME + 2)
    plural = models.CharField(max_length=limits.NAME + 2)
    highest = models.PositiveIntegerField(help_text="The last number given to one of them.")
    hidden = models.BooleanField(default=True)
    shared = models.BooleanField(default=False, help_text="Whether players see their numbers.")
    initiative = models.SmallIntegerField(null=True)

    part_of = "encounter_id"

    class Meta:
        ordering = ["id"]

    @property
    def key(self) -> str:
        return f"g{self.pk}"

    @property
    def title(self) -> str:
        return self.name if self.highest == 1 else self.plural


class Foe(Creature):
    group = models.ForeignKey(Group, models.CASCADE, related_name="foes")
    number = models.PositiveIntegerField()
    unseen = models.BooleanField(default=False, help_text="Hidden still, though its group is not.")
    awarded = models.BooleanField(default=False, help_text="Whether its XP has been given.")

    part_of = "group_id"

    class Meta:
        ordering = ["group_id", "number"]

    @property
    def key(self) -> str:
        return f"f{self.pk}"

    @property
    def name(self) -> str:
        return self.group.name if self.group.highest == 1 else f"{self.group.name} {self.number}"
