"""A table and all that belongs to it change only under the table's lock."""

from datetime import timedelta

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from game.bots.models import Strength
from game.models import Game, Run
from wallet.amounts import UNIT
from wallet.ledger.books import Name
from wallet.ledger.models import Kind, Stake

LOBBY = "potato"
MOST_PLAYERS = 12
MOST_TICKETS = 100
MAX_PAUSE = timedelta(minutes=30)


class Table(models.Model):
    class Status(models.TextChoices):
        QUEUED = "queued", _("Queued")
        MINTING = "minting", _("Minting")
        PLAYING = "playing", _("Playing")
        PAUSED = "paused", _("Paused")
        FINAL = "final", _("Final round")
        ENDED = "ended", _("Ended")

    class Outcome(models.TextChoices):
        WON = "won", _("Won")
        TOO_FEW = "too_few", _("Fewer than two players came. Every ticket has gone back.")
        CANCELLED = "cancelled", _("It was called off. Every ticket has gone back.")
        EXPIRED = "expired", _("It stayed paused for 30 minutes. Every ticket has gone back.")
        VOID = "void", _("The site was down, or staff stopped the game. Every ticket has gone back.")

    WAITING = (Status.QUEUED, Status.MINTING)
    BURNING = (Status.PLAYING, Status.FINAL)

    id = models.UUIDField(primary_key=True, help_text="Also its game's uid.")
    game = models.OneToOneField(Game, models.PROTECT, related_name="+")
    host = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    tickets = models.PositiveSmallIntegerField(help_text="The price of a hand.")
    hands = models.PositiveSmallIntegerField(
        null=True, help_text="Each player's. Empty under version 1 of the rules, where each player chose."
    )
    is_private = models.BooleanField(default=False)
    is_ordered = models.BooleanField(default=False, help_text="The potato follows a drawn order.")
    minting_s = models.PositiveIntegerField()
    status = models.CharField(max_length=10, choices=Status, db_index=True)
    outcome = models.CharField(max_length=10, choices=Outcome, blank=True)
    bots_wanted = models.CharField(max_length=10, choices=Strength, blank=True)
    opens_at = models.DateTimeField()
    deadline = models.DateTimeField(help_text="Of the sale, and later of a pause.")
    boards_by = models.DateTimeField(null=True, blank=True, help_text="Set while it waits for its boards.")
    is_resuming = models.BooleanField(default=False, help_text="Resumed, but a player is in another game.")
    up_since = models.DateTimeField(help_text="Outages before this have been allowed for.")
    # In play the timer looks from the landing on. The fuse is in no column, which staff or an export could
    # show.
    due_at = models.DateTimeField(null=True, editable=False)
    ended_at = models.DateTimeField(null=True, blank=True)
    again = models.OneToOneField("self", models.PROTECT, null=True, blank=True, related_name="+")

    class Meta:
        verbose_name = "Hot Potato table"
        indexes = [models.Index(fields=["due_at"], condition=Q(due_at__isnull=False), name="due_tables")]

    def __str__(self) -> str:
        return _("Table %d") % self.game_id

    def get_absolute_url(self) -> str:
        return reverse("potato_table", args=[self.pk])

    @property
    def topic(self) -> str:
        return f"table.{self.pk}"

    @property
    def group(self) -> str:
        """Of its sockets. Not a topic, since what is sent to it holds the fuse."""
        return f"potato.{self.pk}"

    @property
    def is_waiting(self) -> bool:
        return self.status in self.WAITING

    @property
    def is_over(self) -> bool:
        return self.status == self.Status.ENDED

    @property
    def hand_units(self) -> int:
        return self.tickets * UNIT

    @property
    def seat_tickets(self) -> int:
        return self.tickets * (self.hands or 1)

    @property
    def pot(self) -> Name:
        return Name(Kind.POT, label=f"potato:{self.pk}")


class Seat(models.Model):
    table = models.ForeignKey(Table, models.PROTECT, related_name="seats", db_index=False)
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="potato_seats")
    stake = models.OneToOneField(Stake, models.PROTECT, related_name="+")
    hands = models.PositiveSmallIntegerField()
    player_bytes = models.BinaryField(null=True)
    is_ready = models.BooleanField(default=False)
    has_board = models.BooleanField(default=False)
    run = models.OneToOneField(
        Run, models.PROTECT, null=True, blank=True, related_name="+", help_text="It carries the result."
    )
    failed_passes = models.PositiveIntegerField(default=0)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["table", "player"], name="one_potato_seat_each")]

    def __str__(self) -> str:
        return str(self.player)


class TableMove(models.Model):
    """Append-only."""

    table = models.ForeignKey(Table, models.PROTECT, related_name="moves", db_index=False)
    number = models.PositiveIntegerField()
    kind = models.CharField(max_length=10)
    at_ms = models.PositiveBigIntegerField()
    seat = models.PositiveSmallIntegerField(null=True)
    top = models.PositiveSmallIntegerField(null=True)
    bottom = models.PositiveSmallIntegerField(null=True)
    to = models.PositiveSmallIntegerField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["table", "number"], name="one_table_move_per_number")]

    def __str__(self) -> str:
        return f"{self.number}: {self.kind}"
