from datetime import timedelta
from typing import ClassVar

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from engine.runs import log
from game.potato import rules
from rooms.models import Room

MAX_PLAYERS = 12
MAX_TICKETS = 100
MAX_PAUSE = timedelta(minutes=30)


class Tables(models.Manager["Table"]):
    def get_queryset(self) -> models.QuerySet["Table"]:
        return super().get_queryset().filter(game_key=rules.KEY).select_related("game")


class Table(Room):
    """A room of Hot Potato, in the game's own words."""

    class Phase(models.TextChoices):
        QUEUED = "queued", _("Queued")
        MINTING = "minting", _("Open")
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
        return self.tickets // self.hand_tickets if self.tickets else int(self.game.terms["hands"])

    @property
    def hand_tickets(self) -> int:
        return int(self.game.terms["hand_tickets"])

    @property
    def is_ordered(self) -> bool:
        return bool(self.game.terms["is_ordered"])

    @property
    def phase(self) -> Phase:
        if self.is_over:
            return self.Phase.ENDED
        if self.is_waiting:
            return (
                self.Phase.QUEUED if self.opens_at and timezone.now() < self.opens_at else self.Phase.MINTING
            )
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
