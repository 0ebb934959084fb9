from django.conf import settings
from django.db import models

from game.runs.models import Run

PLAYER = settings.AUTH_USER_MODEL


class Kit(models.Model):
    """The power-ups that a player has in stock. Those reserved for a run are on that run instead."""

    player = models.OneToOneField(PLAYER, models.CASCADE, primary_key=True)
    boosts = models.PositiveIntegerField(default=0)
    hints = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return f"{self.boosts} boosts, {self.hints} hints"


class AssistedRun(models.Model):
    """A run that used power-ups. Its page tells which prize it earned."""

    run = models.OneToOneField(Run, models.CASCADE, primary_key=True, related_name="assistance")
    player = models.ForeignKey(PLAYER, models.CASCADE, related_name="assisted_runs")
    page = models.CharField(max_length=100)
    boosts = models.PositiveSmallIntegerField()
    hints = models.PositiveSmallIntegerField()

    def __str__(self) -> str:
        return self.page
