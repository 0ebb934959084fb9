"""Rounds and entries change only under the ledger's lock."""

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from arcade.sheets import Sheet
from game.models import Run
from wallet.ledger.books import Name
from wallet.ledger.models import Kind

# What has carried over. A round's own takings join it only to be paid out, when the next round already sells.
POT = Name(Kind.POT, label="daily")
TOPIC = "daily"


class Round(Sheet):
    number = models.PositiveIntegerField(primary_key=True)
    opened_at = models.DateTimeField()
    closes_at = models.DateTimeField()
    service_percent = models.PositiveSmallIntegerField()
    paid_at = models.DateTimeField(null=True, blank=True, help_text="Once its last play is counted.")
    pot_units = models.PositiveBigIntegerField(default=0)
    service_units = models.PositiveBigIntegerField(default=0)
    carried_units = models.PositiveBigIntegerField(default=0)
    closed_early = models.BooleanField(default=False, help_text="By staff, so its unused plays carry over.")

    class Meta:
        verbose_name = "daily round"
        indexes = [models.Index(fields=["closes_at"], condition=Q(paid_at=None), name="unpaid_rounds")]

    def __str__(self) -> str:
        return _("Round %d") % self.number

    def get_absolute_url(self) -> str:
        return reverse("daily_round", args=[self.number])

    @property
    def takings(self) -> Name:
        return Name(Kind.POT, label=f"daily:{self.number}")

    @property
    def ranking(self) -> models.QuerySet["Entry"]:
        """An equal total goes to whoever reached it first."""
        return self.entries.filter(total__gt=0).order_by("-total", "reached_at", "pk")


class Entry(models.Model):
    """One player's day."""

    round = models.ForeignKey(Round, models.PROTECT, related_name="entries", db_index=False)
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="daily_entries")
    address = models.CharField(max_length=42)
    plays_left = models.PositiveIntegerField(default=0)
    total = models.PositiveBigIntegerField(default=0)
    reached_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        verbose_name_plural = "entries"
        constraints = [models.UniqueConstraint(fields=["round", "player"], name="one_daily_entry_each")]
        indexes = [models.Index(fields=["round", "-total", "reached_at"], name="daily_ranking")]

    def __str__(self) -> str:
        return str(self.player)


class Play(models.Model):
    class Outcome(models.TextChoices):
        COUNTED = "counted", _("Counted")
        VOID = "void", _("Given back: the site was down")
        UNPLAYED = "unplayed", _("Given back: never started")

    run = models.OneToOneField(Run, models.PROTECT, primary_key=True, related_name="daily_play")
    entry = models.ForeignKey(Entry, models.PROTECT, related_name="plays")
    ended_at = models.DateTimeField(null=True, blank=True, help_text="Set when the log is sealed.")
    outcome = models.CharField(max_length=10, choices=Outcome, blank=True)

    class Meta:
        verbose_name = "daily play"
        indexes = [models.Index(fields=["ended_at"], condition=Q(outcome=""), name="plays_to_count")]

    def __str__(self) -> str:
        return str(self.run_id)
