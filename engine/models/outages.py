from datetime import timedelta

from django.core.validators import MinValueValidator
from django.db import models

from core import prepared


class Heartbeat(prepared.Singleton):
    last_at = models.DateTimeField(null=True, editable=False)
    longest_gap_s = models.PositiveIntegerField(
        "longest gap, in seconds",
        default=5,
        validators=[MinValueValidator(3)],
        help_text="If no web process is heard from for longer, that is an outage, and games are paused.",
    )
    longest_pause_s = models.PositiveIntegerField(
        "longest pause, in seconds",
        default=120,
        help_text="After a longer outage the players have left, so its games are void and stakes go back.",
    )
    reached_url = models.CharField(
        "address that is watched",
        max_length=200,
        blank=True,
        help_text=(
            "FIF_SITE_URL, once the site has reached itself there. From then on, not reaching it is an "
            "outage. Empty this if players reach that address but the site's own servers no longer can."
        ),
    )

    class Meta:
        verbose_name = verbose_name_plural = "outage settings"
        constraints = [models.CheckConstraint(condition=models.Q(id=1), name="one_heartbeat")]

    def __str__(self) -> str:
        return "Outage settings"


class Outage(models.Model):
    began_at = models.DateTimeField()
    ended_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return f"{self.began_at} to {self.ended_at}"

    @property
    def length(self) -> timedelta:
        return self.ended_at - self.began_at
