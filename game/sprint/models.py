from django.conf import settings
from django.db import models

from engine.entropy import new_secret
from engine.models import Run


class Puzzle(models.Model):
    """The Sprint that everyone gets on one date, by their own calendar."""

    day = models.DateField(primary_key=True)
    secret = models.BinaryField(default=new_secret)
    terms = models.JSONField()

    def __str__(self) -> str:
        return str(self.day)


class Attempt(models.Model):
    """The one run of a player, or of a guest's stand-in, that counts for a puzzle."""

    puzzle = models.ForeignKey(Puzzle, models.PROTECT, related_name="attempts", db_index=False)
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="attempts", db_index=False
    )
    run = models.OneToOneField(Run, models.PROTECT, related_name="attempt")
    score = models.PositiveIntegerField(null=True, blank=True, help_text="Empty while it is played.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "puzzle"], name="one_attempt_a_day")]
        indexes = [models.Index(fields=["puzzle", "score"], name="attempts_by_score")]

    def __str__(self) -> str:
        return f"{self.player}, {self.puzzle_id}"
