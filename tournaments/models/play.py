"""An event's players, draws and matches."""

from datetime import datetime
from functools import cached_property

from django.conf import settings
from django.db import models
from django.db.models import F, Q
from django.utils.translation import gettext_lazy as _

from engine.models import Payout, Record, Run
from players.models import Player
from rooms.models import Room
from tournaments.models.events import Cause, Event, Status
from wallet.models import Stake


class Subscription(models.Model):
    event = models.ForeignKey(Event, models.PROTECT, related_name="subscriptions", db_index=False)
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="subscriptions")
    address = models.CharField(max_length=42)
    is_up_front = models.BooleanField(default=False)
    is_disqualified = models.BooleanField(default=False)
    is_paused = models.BooleanField(default=False, help_text="Left out of a Swiss's or an arena's draws.")
    fees_staked = models.PositiveSmallIntegerField(default=0, help_text="So far. It numbers their stakes.")
    matches_left = models.PositiveSmallIntegerField(
        default=0, help_text="At most, in the running tournament."
    )
    is_unbalanced = models.BooleanField(
        default=False, help_text="The advance is to be topped up or returned."
    )

    class Meta:
        constraints = [models.UniqueConstraint(fields=["event", "player"], name="one_subscription_each")]

    def __str__(self) -> str:
        return str(self.player)


class Tournament(models.Model):
    event = models.ForeignKey(Event, models.PROTECT, related_name="tournaments", db_index=False)
    number = models.PositiveSmallIntegerField(default=1)
    status = models.CharField(max_length=10, choices=Status, default=Status.OPEN, db_index=True)
    cause = models.CharField(max_length=20, choices=Cause, blank=True)
    starts_at = models.DateTimeField()
    outages_counted_at = models.DateTimeField()
    is_announced = models.BooleanField(default=False)
    seeding = models.JSONField(default=list, help_text="The ids of its subscriptions, from the first seed.")
    pairs_until = models.DateTimeField(null=True, blank=True, help_text="Only an arena has it.")
    passed_over = models.JSONField(default=list, help_text="The seeds that could not win when it was paid.")
    champion = models.ForeignKey(Subscription, models.PROTECT, null=True, blank=True, related_name="+")
    payout = models.OneToOneField(Payout, models.PROTECT, null=True, blank=True, related_name="+")
    record = models.OneToOneField(
        Record,
        models.PROTECT,
        null=True,
        blank=True,
        related_name="+",
        help_text="Only in a tour, which pays it early.",
    )

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["event", "number"], name="one_tournament_per_number")]

    def __str__(self) -> str:
        return f"{self.event} ({self.number}/{self.event.size})" if self.event.is_tour else str(self.event)

    @property
    def ends_by(self) -> datetime:
        return self.starts_at + self.event.longest_tournament

    @cached_property
    def winner(self) -> Player | None:
        """The champion or, if their result was voided, whoever moved up."""
        if self.champion is None or self.payout is None:
            return self.champion.player if self.champion else None
        # The champion of a free event may be a guest, who has no place in its payout.
        placed = Q(place__isnull=False) | Q(player=self.champion.player_id)
        standing = self.payout.entrants.filter(placed, is_void=False)
        first = standing.order_by(F("place").asc(nulls_first=True)).first()
        return first.player if first else None


class Draw(models.Model):
    """Who could be paired for a round. The record has it, so that anyone can draw the round again."""

    tournament = models.ForeignKey(Tournament, models.PROTECT, related_name="draws", db_index=False)
    round = models.PositiveSmallIntegerField()
    field = models.PositiveSmallIntegerField(help_text="How many had joined.")
    free = models.JSONField(
        help_text="Their seeds, without the disqualified, the paused and those in a match."
    )
    playing = models.PositiveSmallIntegerField(default=0, help_text="Matches that were going on.")
    drawn_at = models.DateTimeField()

    class Meta:
        ordering = ["round"]
        constraints = [models.UniqueConstraint(fields=["tournament", "round"], name="one_draw_per_round")]

    def __str__(self) -> str:
        return f"{self.tournament}: {self.round + 1}"


class Match(models.Model):
    class State(models.TextChoices):
        DRAWN = "drawn"
        CALLED = "called"
        DONE = "done"

    tournament = models.ForeignKey(Tournament, models.PROTECT, related_name="matches", db_index=False)
    round = models.PositiveSmallIntegerField(help_text="From 0, like `number` and `group`.")
    number = models.PositiveSmallIntegerField()
    rounds_after = models.PositiveSmallIntegerField(help_text="0 for the final.")
    group = models.PositiveSmallIntegerField(null=True, blank=True)
    state = models.CharField(max_length=10, choices=State, default=State.DRAWN, db_index=True)
    room = models.OneToOneField(
        Room, models.PROTECT, null=True, blank=True, related_name="+", help_text="A replay gets a new one."
    )

    class Meta:
        ordering = ["round", "number"]
        verbose_name_plural = "matches"
        constraints = [
            models.UniqueConstraint(fields=["tournament", "round", "number"], name="one_match_per_position")
        ]

    def __str__(self) -> str:
        return f"{self.tournament}: {self.round + 1}.{self.number + 1}"


class Slot(models.Model):
    """One player's part in a match."""

    class Outcome(models.TextChoices):
        WON = "won", _("Won")
        DREW = "drew", _("Drew")
        LOST = "lost", _("Lost")
        ABSENT = "absent", _("No-show")
        UNPAID = "unpaid", _("Forfeit")
        DISQUALIFIED = "disqualified", _("Disqualified")

    match = models.ForeignKey(Match, models.PROTECT, related_name="slots")
    subscription = models.ForeignKey(Subscription, models.PROTECT, related_name="slots")
    seed = models.PositiveSmallIntegerField()
    outcome = models.CharField(max_length=20, choices=Outcome, blank=True)
    run = models.OneToOneField(Run, models.PROTECT, null=True, blank=True, related_name="+")
    place = models.PositiveSmallIntegerField(null=True, blank=True)
    lives_left = models.PositiveSmallIntegerField(default=0)
    score = models.PositiveBigIntegerField(default=0)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return str(self.subscription)


class Fee(models.Model):
    """One match's price: part of the advance until a slot takes it. It is deleted if it goes back.

    Each has a stake of its own, so that one can go back while the others stay in escrow.
    """

    subscription = models.ForeignKey(Subscription, models.PROTECT, related_name="fees")
    stake = models.OneToOneField(Stake, models.PROTECT, related_name="+")
    slot = models.OneToOneField(Slot, models.PROTECT, null=True, blank=True)

    def __str__(self) -> str:
        return str(self.stake)
