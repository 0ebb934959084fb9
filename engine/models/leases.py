from django.db import models

from engine.models.games import Game


class Lease(models.Model):
    """Says which web process ticks a game in real time."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="+")
    holder = models.UUIDField()
    until = models.DateTimeField()
    is_unheard = models.BooleanField(default=False, help_text="A player's socket gets no snapshots.")

    def __str__(self) -> str:
        return f"{self.game_id} until {self.until}"
