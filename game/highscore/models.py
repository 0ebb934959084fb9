from datetime import datetime

from django.conf import settings
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from solo.models import SingletonModel

from engine.models import Run
from engine.stakes.payouts import HIGH_SCORE_POT
from game.rules.highscore import standing_record
from wallet.models import Stake

POT = HIGH_SCORE_POT
OPENING_MARK = 2_000_000
PRACTICE_OPENING_MARK = 100_000


def default_opening_mark() -> int:
    return OPENING_MARK if settings.CHAIN_URL or settings.PRODUCTION else PRACTICE_OPENING_MARK


class Table(SingletonModel):
    """High Score's settings and its record. The record changes only under High Score's lock."""

    most_tickets = models.PositiveSmallIntegerField(
        default=10, validators=[MinValueValidator(1), MaxValueValidator(100)], help_text=_("For one run.")
    )
    opening_mark = models.PositiveIntegerField(
        default=default_opening_mark, help_text=_("The first record, in points.")
    )
    safe_days = models.PositiveSmallIntegerField(
        default=14, help_text=_("How long a record keeps its height.")
    )
    fall_percent = models.PositiveSmallIntegerField(
        default=2, validators=[MaxValueValidator(100)], help_text=_("How much it then falls each day.")
    )
    record_score = models.PositiveBigIntegerField(null=True, editable=False)
    record_holder = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, editable=False)
    record_at = models.DateTimeField(default=timezone.now, editable=False)
    # The first record's `record_at`, kept in case the win that beat it is held or voided.
    opened_at = models.DateTimeField(null=True, editable=False)

    class Meta:
        verbose_name = verbose_name_plural = "High Score settings"
        constraints = [models.CheckConstraint(condition=models.Q(id=1), name="one_table")]

    def __str__(self) -> str:
        return "High Score settings"

    def record(self, at: datetime, terms: "Entry | None" = None) -> int:
        """The score to beat, in hundredths, by today's settings or by those that a run began with."""
        fixed = terms or self
        score = 100 * fixed.opening_mark if self.record_score is None else self.record_score
        return standing_record(
            score, at - self.record_at, safe_days=fixed.safe_days, fall_percent=fixed.fall_percent
        )


class Entry(models.Model):
    class Outcome(models.TextChoices):
        WON = "won", _("Won")
        LOST = "lost", _("Lost")
        HELD = "held", _("Held for a fair play check")
        FORFEIT = "forfeit", _("Void: not fair play")
        VOID = "void", _("Void: the site was down")
        UNPLAYED = "unplayed", _("Void: never started")

    run = models.OneToOneField(Run, models.PROTECT, primary_key=True, related_name="entry")
    stake = models.OneToOneField(Stake, models.PROTECT, related_name="+")
    tickets = models.PositiveSmallIntegerField()
    opening_mark = models.PositiveIntegerField()
    safe_days = models.PositiveSmallIntegerField()
    fall_percent = models.PositiveSmallIntegerField()
    ended_at = models.DateTimeField(null=True, blank=True, help_text="Set when the log is sealed.")
    outcome = models.CharField(
        max_length=10, choices=Outcome, blank=True, help_text="Empty until it is judged."
    )
    opened = models.PositiveSmallIntegerField(default=0)
    record_to_beat = models.PositiveBigIntegerField(null=True, blank=True)
    prize_units = models.PositiveBigIntegerField(default=0)

    class Meta:
        verbose_name, verbose_name_plural = "High Score run", "High Score runs"
        indexes = [
            models.Index(fields=["ended_at"], condition=models.Q(outcome=""), name="entries_to_judge"),
            models.Index(fields=["ended_at"], condition=models.Q(outcome="won"), name="winning_entries"),
        ]

    def __str__(self) -> str:
        return str(self.run_id)

    @property
    def counts(self) -> bool:
        return self.outcome in (self.Outcome.WON, self.Outcome.LOST)

    @property
    def returned(self) -> int:
        return self.tickets - self.opened
