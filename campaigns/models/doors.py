from django.db import models

from campaigns import limits


class SignUpLink(models.Model):
    """The host's invitation to make one account. Using it deletes it."""

    token = models.CharField(max_length=40, unique=True)
    name = models.CharField(max_length=limits.NAME, default="", help_text="Whom it is for.")
    until = models.DateTimeField()

    class Meta:
        ordering = ["-id"]


class Attempts(models.Model):
    """How often someone has tried one door lately. See campaigns.attempts."""

    key = models.CharField(max_length=64, unique=True)
    count = models.PositiveIntegerField(default=0)
    until = models.DateTimeField(db_index=True)
