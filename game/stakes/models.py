from django.conf import settings
from django.db import models

from game.runs.models import Mode
from wallet.ledger.models import Reward

POINTS_PER_MU = 60


class Engagement(models.Model):
    """The one staked game that a player is in or waits for, whatever its mode."""

    player = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True)
    page = models.CharField(max_length=100, db_index=True)

    def __str__(self) -> str:
        return self.page


class Prize(models.Model):
    """A win, whatever the mode. That of an empty pot has no reward."""

    class Status(models.TextChoices):
        WON = "won"
        HELD = "held"
        VOID = "void"

    key = models.CharField(max_length=100, unique=True)
    mode = models.CharField(max_length=20, choices=Mode)
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="prizes")
    page = models.CharField(max_length=100, db_index=True, help_text="Of the game or event that was won.")
    units = models.PositiveBigIntegerField()
    reward = models.OneToOneField(Reward, models.PROTECT, null=True, blank=True)
    won_at = models.DateTimeField()
    status = models.CharField(max_length=10, choices=Status, default=Status.WON)
    counted = models.BooleanField(default=False, help_text="In the statistics. Cleared by any later change.")

    class Meta:
        indexes = [models.Index(fields=["won_at"], condition=models.Q(counted=False), name="prizes_to_count")]

    def __str__(self) -> str:
        return self.key


class Rating(models.Model):
    """openskill's estimate of a player's skill, and its doubt."""

    player = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True)
    mu = models.FloatField(default=25)
    sigma = models.FloatField(default=25 / 3)

    def __str__(self) -> str:
        return str(self.points)

    @property
    def points(self) -> int:
        return round(POINTS_PER_MU * self.mu)
