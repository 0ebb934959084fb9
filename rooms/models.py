from datetime import datetime, timedelta

from django.conf import settings
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models import Q, Sum
from django.urls import reverse
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

from core import prepared
from engine import contests, shares
from engine.models import Game, Mode, OfAGame, Run, Strength
from rooms import verdict
from wallet.amounts import UNIT
from wallet.ledger.books import Name
from wallet.models import Kind, Stake

COUNTDOWN = timedelta(seconds=5)
MAX_BOARDS_WAIT = timedelta(seconds=20)
# How long a start is put off for a busy site. Bounded, since a player could bring about delays on purpose.
MAX_EXTENSION_S = 600
BOTS_AFTER = timedelta(seconds=20)


class RoomSettings(prepared.Singleton):
    most_seats = models.PositiveSmallIntegerField(
        default=50, validators=[MinValueValidator(3), MaxValueValidator(100)]
    )
    fee_per_mille = models.PositiveSmallIntegerField(
        _("operation fee, in thousandths"),
        default=82,
        validators=[MaxValueValidator(1000)],
        help_text=_("Kept of a stake that lapses. A room keeps the fee that it was opened with."),
    )
    rating_reach = models.PositiveSmallIntegerField(
        default=300,
        validators=[MaxValueValidator(5000)],
        help_text=_("How far apart strangers’ ratings may be in play for tickets. 0 sets no limit."),
    )
    provisional_tickets = models.PositiveSmallIntegerField(
        _("most tickets while provisional"),
        default=10,
        validators=[MinValueValidator(1), MaxValueValidator(100)],
        help_text=_("The stake against strangers, in a player’s first ten rated matches of a game."),
    )

    class Meta:
        verbose_name = verbose_name_plural = "room settings"
        constraints = [models.CheckConstraint(condition=Q(id=1), name="one_room_settings")]

    def __str__(self) -> str:
        return "Room settings"


class Stop(models.TextChoices):
    """Why a room was ended from outside."""

    OUTAGE = "outage", _("The site was down.")
    STAFF = "staff", _("Staff stopped this game.")
    DISQUALIFIED = "disqualified", _("One of its players was disqualified.")
    PAUSED = "paused", _("It stayed paused for too long.")
    CALLED_OFF = "called_off", _("Its event was cancelled.")
    NO_WORD = "no_word", _("Its random number did not come in time.")


class Room(OfAGame):
    """Seats for one game. Changed only under its own lock.

    A table is a room that starts at its deadline with whoever has sat down. Its creator pays nothing.
    A friendly room is free, and starts when its creator, the host, says so.
    """

    class Status(models.TextChoices):
        OPEN = "open", _("Waiting for players")
        FULL = "full", _("Getting ready")
        PLAYING = "playing", _("Playing")
        FINISHED = "finished", _("Finished")
        LAPSED = "lapsed", _("Lapsed")
        CANCELLED = "cancelled", _("Cancelled")
        VOID = "void", _("Void")

    WAITING = (Status.OPEN, Status.FULL)

    id = models.UUIDField(primary_key=True, help_text="Also its game's uid.")
    game = models.OneToOneField(Game, models.PROTECT, related_name="+")
    mode = models.CharField(max_length=20, choices=Mode)
    status = models.CharField(max_length=10, choices=Status, default=Status.OPEN)
    creator = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, blank=True, related_name="+"
    )
    size = models.PositiveSmallIntegerField(default=2)
    min_size = models.PositiveSmallIntegerField(null=True, blank=True, help_text="Only a table has one.")
    tickets = models.PositiveSmallIntegerField(help_text="Each player's stake.")
    duration_s = models.PositiveIntegerField()
    wait_s = models.PositiveIntegerField(help_text="The time to start.")
    reclaim_s = models.PositiveIntegerField(default=0)
    fee_per_mille = models.PositiveSmallIntegerField(default=0)
    is_private = models.BooleanField(default=False)
    is_any_rating = models.BooleanField(default=False, db_default=False)
    is_quick = models.BooleanField(default=False)
    is_friendly = models.BooleanField(default=False, db_default=False)
    removed_ids = models.JSONField(default=list, help_text="The players whom its host has sent away.")
    power_ups = models.BooleanField(default=False)
    pack = models.CharField(
        max_length=50, blank=True, default="", db_default="", help_text="Of pictures, if not the usual ones."
    )
    power = models.PositiveSmallIntegerField(
        default=0, db_default=0, help_text="By which players are matched."
    )
    needs_ready = models.BooleanField(default=True)
    bots_wanted = models.CharField(max_length=10, choices=Strength, blank=True)
    # A match of a tournament holds no money: its event reads the outcome and pays.
    event_title = models.CharField(max_length=120, blank=True, help_text="For a language that has no other.")
    event_titles = models.JSONField(default=dict, db_default={}, blank=True, help_text="By language.")
    event = models.CharField(max_length=100, blank=True, help_text="The name of its contest.")
    places = models.PositiveSmallIntegerField(default=1)
    plays_on = models.BooleanField(default=False)

    created_at = models.DateTimeField()
    opens_at = models.DateTimeField(null=True, blank=True, help_text="No seat is sold before this.")
    start_by = models.DateTimeField()
    filled_at = models.DateTimeField(null=True, blank=True)
    extended_s = models.PositiveIntegerField(default=0, help_text="Added for players whom the site delayed.")
    boards_by = models.DateTimeField(null=True, blank=True, help_text="Set while it waits for its boards.")
    outages_counted_at = models.DateTimeField()
    ended_at = models.DateTimeField(null=True, blank=True)
    reason = models.CharField(max_length=20, blank=True)
    rematch = models.OneToOneField("self", models.PROTECT, null=True, blank=True, related_name="+")

    class Meta:
        indexes = [
            models.Index(fields=["status", "mode"], name="rooms_by_status"),
            models.Index(fields=["status", "-ended_at"], name="latest_rooms"),
        ]

    def __str__(self) -> str:
        return (
            self.event_titles.get(get_language())
            or self.event_title
            or str(self.game_type if self.is_friendly or self.is_matched else self.get_mode_display())
        )

    def get_absolute_url(self) -> str:
        if self.is_friendly and self.status in (self.Status.OPEN, self.Status.LAPSED, self.Status.CANCELLED):
            return reverse("room", args=[self.pk])  # Its game can still change.
        return self.game_type.room_url(self.pk)

    @property
    def contest(self) -> str:
        return contests.name("room", self.game_key, self.pk)

    @property
    def event_page(self) -> str:
        return contests.page(self.event)

    @property
    def is_free(self) -> bool:
        return not self.tickets

    @property
    def pack_name(self) -> str:
        return self.game_type.pack_name(self.pack) if self.pack else ""

    @property
    def is_among_strangers(self) -> bool:
        """Anyone can find it, and it is played for tickets and ratings."""
        return not (self.is_free or self.is_private or self.event) and self.game_type.is_rated

    @property
    def is_table(self) -> bool:
        return self.min_size is not None

    @property
    def is_matched(self) -> bool:
        return self.is_quick and self.mode == Mode.MULTIPLAYER

    @property
    def bots_at(self) -> datetime:
        """When bots fill a matched room."""
        return self.created_at + BOTS_AFTER

    @property
    def paid_places(self) -> int:
        return verdict.paid_places(self.size, self.pot_units, has_podium=self.game_type.has_podium)

    @property
    def winner_units(self) -> int:
        return shares.split(self.pot_units, shares.PODIUM[: self.paid_places])[0]

    @property
    def due_at(self) -> datetime | None:
        """When its step has to look, if nothing else happens."""
        if self.is_over:
            return None
        return self.start_by if self.is_waiting else self.boards_by or self.game.started_at

    @property
    def topic(self) -> str:
        return f"room.{self.pk}"

    @property
    def is_waiting(self) -> bool:
        return self.status in self.WAITING

    @property
    def awaits_seed(self) -> bool:
        """Its seats are final, but it has no runs yet. See `GameType.delay_seed`."""
        return self.status == self.Status.PLAYING and self.game.seed is None

    @property
    def is_over(self) -> bool:
        return self.ended_at is not None

    @property
    def why_stopped(self) -> str:
        return str(Stop(self.reason).label) if self.reason in Stop.values else ""

    @property
    def stake_units(self) -> int:
        return self.tickets * UNIT

    @property
    def pot_units(self) -> int:
        if self.is_table:
            return int(self.seats.aggregate(units=Sum("stake__units", default=0))["units"])
        return 0 if self.event else self.stake_units * self.size

    @property
    def fee_units(self) -> int:
        return self.stake_units * self.fee_per_mille // 1000

    @property
    def lapsed_units(self) -> int:
        return self.stake_units - self.fee_units

    @property
    def pot(self) -> Name:
        return Name(Kind.POT, label=f"room:{self.pk}")

    @property
    def match(self) -> verdict.Terms:
        return verdict.Terms(1000 * self.duration_s, self.places, self.plays_on)


class Seat(models.Model):
    room = models.ForeignKey(Room, models.PROTECT, related_name="seats", db_index=False)
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="seats")
    address = models.CharField(max_length=42)
    stake = models.OneToOneField(Stake, models.PROTECT, null=True, blank=True, related_name="+")
    player_bytes = models.BinaryField(null=True)
    is_ready = models.BooleanField(default=False)
    is_unpaid = models.BooleanField(default=False, help_text="Its event has yet to get the fee.")
    has_board = models.BooleanField(default=False)
    run = models.OneToOneField(Run, models.PROTECT, null=True, blank=True, related_name="+")
    lives_left = models.PositiveSmallIntegerField(null=True, blank=True, help_text="When it was decided.")
    wants_rematch_at = models.DateTimeField(null=True, blank=True, db_index=True)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["room", "player"], name="one_seat_per_player")]

    def __str__(self) -> str:
        return str(self.player)


class Invitation(models.Model):
    room = models.ForeignKey(Room, models.CASCADE, related_name="invitations", db_index=False)
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    is_from_host = models.BooleanField(default=False, db_default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["room", "player"], name="one_invitation_per_player")]

    def __str__(self) -> str:
        return str(self.player)


class Seeker(OfAGame):
    """A place in the queue for a quick match. Its stake, if it has one, is in escrow already."""

    player = models.OneToOneField(settings.AUTH_USER_MODEL, models.PROTECT, related_name="seeking")
    stake = models.OneToOneField(Stake, models.PROTECT, null=True, related_name="+")
    tickets = models.PositiveSmallIntegerField()
    rating = models.IntegerField()
    since = models.DateTimeField()
    bots_wanted = models.CharField(max_length=10, choices=Strength, blank=True)

    def __str__(self) -> str:
        return str(self.player)


class Message(models.Model):
    LONGEST = 200

    room = models.ForeignKey(Room, models.CASCADE, null=True, blank=True, related_name="messages")
    event_id = models.UUIDField(null=True, blank=True, db_index=True, help_text="If it has no room.")
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="chat_messages")
    text = models.CharField(max_length=LONGEST)
    sent_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.text


class Block(models.Model):
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="blocks", db_index=False
    )
    blocked = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "blocked"], name="one_block_per_pair")]

    def __str__(self) -> str:
        return f"{self.player} blocks {self.blocked}"


class Mute(models.Model):
    """A player whom staff have barred from chat."""

    player = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="chat_mute"
    )
    created_at = models.DateTimeField()
    until = models.DateTimeField(null=True, blank=True, help_text="Without it, until staff lift it.")

    class Meta:
        verbose_name = "muted player"

    def __str__(self) -> str:
        return str(self.player)


class Report(models.Model):
    message = models.ForeignKey(Message, models.CASCADE, related_name="reports", db_index=False)
    reporter = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    created_at = models.DateTimeField()
    handled_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, blank=True, related_name="+"
    )

    class Meta:
        verbose_name = "chat report"
        constraints = [models.UniqueConstraint(fields=["message", "reporter"], name="one_report_per_reader")]

    def __str__(self) -> str:
        return str(self.message)
