"""A game's rounds share one lock. Whoever changes only one player's entry takes it shared."""

from datetime import time

from django.conf import settings
from django.core.validators import MaxValueValidator
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from solo.models import SingletonModel

from engine import contests, games
from engine.models import OfAGame, Record, Run
from rounds.rules import MAX_SERVICE_PERCENT
from wallet.ledger.books import Name
from wallet.models import Kind

TOPIC = "daily"


def pot_of(game_key: str) -> Name:
    """What has carried over. A round's own takings join it only to be paid out, when the next one sells."""
    prefix = games.get(game_key).prefix
    return Name(Kind.POT, label=f"{prefix}daily")


def url_of(name: str, game_key: str, *args: object) -> str:
    """The default game's pages are under /daily/, and any other's under its own page."""
    if games.get(game_key).is_default:
        return reverse(name, args=args)
    return reverse(name, args=[game_key, *args])


class RoundSettings(SingletonModel):
    daily_close = models.TimeField(
        _("end of a Daily Round"),
        default=time(23, 55),
        help_text=_(
            "In the site's time zone. A round keeps the end and the service share that it began with."
        ),
    )
    service_percent = models.PositiveSmallIntegerField(
        _("service share of the daily pot, in percent"),
        default=0,
        validators=[MaxValueValidator(MAX_SERVICE_PERCENT)],
    )

    class Meta:
        verbose_name = verbose_name_plural = "daily round settings"
        constraints = [models.CheckConstraint(condition=Q(id=1), name="one_round_settings")]

    def __str__(self) -> str:
        return "Daily round settings"


class Round(OfAGame):
    number = models.PositiveIntegerField(help_text="Counted for each game.")
    opened_at = models.DateTimeField()
    closes_at = models.DateTimeField()
    service_percent = models.PositiveSmallIntegerField()
    paid_at = models.DateTimeField(null=True, blank=True, help_text="Once its last play is counted.")
    pot_units = models.PositiveBigIntegerField(default=0)
    service_units = models.PositiveBigIntegerField(default=0)
    carried_units = models.PositiveBigIntegerField(default=0)
    closed_early = models.BooleanField(default=False, help_text="By staff, so its unused plays carry over.")
    record = models.OneToOneField(Record, models.PROTECT, null=True, blank=True, related_name="+")

    class Meta:
        verbose_name = "daily round"
        constraints = [models.UniqueConstraint(fields=["game_key", "number"], name="one_round_per_number")]
        indexes = [models.Index(fields=["closes_at"], condition=Q(paid_at=None), name="unpaid_rounds")]

    def __str__(self) -> str:
        return _("Round %d") % self.number

    def get_absolute_url(self) -> str:
        return url_of("daily_round", self.game_key, self.number)

    @property
    def contest(self) -> str:
        return contests.name("round", self.game_key, self.number)

    @property
    def pot(self) -> Name:
        return pot_of(self.game_key)

    @property
    def takings(self) -> Name:
        return Name(Kind.POT, label=f"{self.pot.label}:{self.number}")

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
