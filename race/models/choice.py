from django.conf import settings
from django.db import models

from players.models import Player


class Choice(models.Model):
    """What a player flies. The wizard and the two spells on loan go by their affinities' numbers."""

    player = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="+"
    )
    wizard = models.PositiveSmallIntegerField()
    spell1 = models.PositiveSmallIntegerField()
    spell2 = models.PositiveSmallIntegerField()
    own = models.ForeignKey("race.Wizard", models.PROTECT, null=True, blank=True, related_name="+")
    prefers_loan = models.BooleanField(default=False, help_text="Although they have a wizard.")

    def __str__(self) -> str:
        return f"{self.player}’s wizard"


def adopt_choice(stand_in: Player, player: Player, **signal: object) -> None:
    """A guest's choice becomes the account's, unless that has one."""
    if not Choice.objects.filter(player=player).exists():
        Choice.objects.filter(player=stand_in).update(player=player)
