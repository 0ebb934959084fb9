from datetime import timedelta
from typing import ClassVar

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from engine.runs import log
from game.potato import rules
from game.potato.contract import IDS_PER_TABLE, NOBODY, Stage
from rooms.models import Room

MAX_PLAYERS = 12
MAX_TICKETS = 100
MAX_PAUSE = timedelta(minutes=30)
MAX_WORD_WAIT = timedelta(minutes=10)


class Tables(models.Manager["Table"]):
    def get_queryset(self) -> models.QuerySet["Table"]:
        return super().get_queryset().filter(game_key=rules.KEY).select_related("game")


class Table(Room):
    """A room of Hot Potato, in the game's own words."""

    class Phase(models.TextChoices):
        QUEUED = "queued", _("Queued")
        MINTING = "minting", _("Open")
        DRAWING = "drawing", _("Drawing")
        PLAYING = "playing", _("Playing")
        PAUSED = "paused", _("Paused")
        FINAL = "final", _("Final round")
        ENDED = "ended", _("Ended")

    objects: ClassVar[Tables] = Tables()

    class Meta:
        proxy = True
        verbose_name = "Hot Potato table"

    def __str__(self) -> str:
        return _("Table %d") % self.game_id

    @property
    def hands(self) -> int:
        """What each player who sits down gets."""
        return self.tickets // self.hand_tickets if self.hand_tickets else int(self.game.terms["hands"])

    @property
    def hand_tickets(self) -> int:
        return int(self.game.terms["hand_tickets"])

    @property
    def is_ordered(self) -> bool:
        return bool(self.game.terms["is_ordered"])

    @property
    def is_on_chain(self) -> bool:
        return bool(self.game.terms.get("is_on_chain"))

    @property
    def phase(self) -> Phase:
        if self.is_over:
            return self.Phase.ENDED
        if self.is_waiting:
            return (
                self.Phase.QUEUED if self.opens_at and timezone.now() < self.opens_at else self.Phase.MINTING
            )
        if self.awaits_seed:
            return self.Phase.DRAWING
        table = log.read_cached(self.game.runs.all()[0]).state
        if table.state.is_paused:
            return self.Phase.PAUSED
        return (
            self.Phase.FINAL if len(rules.hands_left(table.terms, table.state)) == 2 else self.Phase.PLAYING
        )


class Pause(models.Model):
    """Staff's pause of a table. Changed only under the table's lock."""

    room = models.OneToOneField(Room, models.CASCADE, primary_key=True)
    ends_at = models.DateTimeField()
    outages_counted_at = models.DateTimeField()
    is_resuming = models.BooleanField(default=False, help_text="Resumed, but a player is in another game.")

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return str(self.room)


class ChainTable(models.Model):
    """A table on the chain, from the end of its sale."""

    room = models.OneToOneField(Room, models.CASCADE, primary_key=True)
    word_by = models.DateTimeField(help_text="Without a word by then, every ticket goes back.")
    word = models.BinaryField(null=True, help_text="The one that it is played with. It never changes.")
    # As the contract had it when last read.
    contract = models.CharField(max_length=42, blank=True)
    number = models.PositiveBigIntegerField(null=True, blank=True)
    stage = models.PositiveSmallIntegerField(default=Stage.NONE.value)
    winner = models.PositiveSmallIntegerField(default=NOBODY)
    exploded = models.PositiveBigIntegerField(default=0, help_text="A bit for each hand.")
    # The operator's next call.
    due_at = models.DateTimeField(null=True, blank=True, db_index=True)
    tries = models.PositiveIntegerField(default=0)
    problem = models.TextField(blank=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return str(self.room)

    def token_id(self, hand: int) -> int:
        return (self.number or 0) * IDS_PER_TABLE + hand + 1

    def fate(self, seat: int, hand: int) -> str:
        if not Stage(self.stage).is_final:
            return "in-play"
        return "exploded" if self.exploded >> hand & 1 else "won" if seat == self.winner else "void"
