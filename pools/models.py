"""A bet is placed under its room's lock, and paid under its pool's."""

from functools import cached_property

from django.conf import settings
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from core import prepared
from engine import contests
from engine.models import Payout, Prize, Record
from rooms.models import Room, Seat
from tournaments.models import Match
from wallet.ledger.books import Name
from wallet.models import Kind, Stake

TOPIC = "pools"


def is_practice_chain() -> bool:
    return not settings.CHAIN_URL


class Coin(models.TextChoices):
    TICKETS = "tickets", _("Tickets")
    MW = "mw", _("MW")

    @classmethod
    def of(cls, room: Room) -> "Coin":
        return cls.MW if room.game_type.bets_in_mw else cls.TICKETS


class PoolSettings(prepared.Singleton):
    pools_are_on = models.BooleanField(
        _("spectator pools are on"),
        default=is_practice_chain,
        help_text=_("Betting on other people's play may need a licence where you operate."),
    )
    pool_cap = models.PositiveSmallIntegerField(
        _("most tickets in one bet"), default=10, validators=[MinValueValidator(1), MaxValueValidator(1000)]
    )
    mw_cap = models.PositiveSmallIntegerField(
        _("most MW in one bet"), default=100, validators=[MinValueValidator(1), MaxValueValidator(10_000)]
    )

    class Meta:
        verbose_name = verbose_name_plural = "pool settings"
        constraints = [models.CheckConstraint(condition=Q(id=1), name="one_pool_settings")]

    def __str__(self) -> str:
        return "Pool settings"

    def cap_in(self, coin: str) -> int:
        return self.mw_cap if coin == Coin.MW else self.pool_cap


class Pool(models.Model):
    """Made with its first bet. It belongs to a room, so a replayed match starts with a new one."""

    class Outcome(models.TextChoices):
        PAID = "paid", _("Those who backed the winner share the other stakes.")
        WALKOVER = "walkover", _("The match was a walkover, so every bet went back.")
        VOID = "void", _("The match was void or had no winner, so every bet went back.")
        CANCELLED = "cancelled", _("The winner’s play failed a fair play check, so every bet went back.")
        NOBODY = "nobody", _("Nobody backed the winner, so every bet went back.")
        EVERYBODY = "everybody", _("Everybody backed the winner, so every bet went back.")

    room = models.OneToOneField(Room, models.PROTECT, primary_key=True, related_name="+")
    match = models.ForeignKey(Match, models.PROTECT, related_name="+")
    coin = models.CharField(max_length=10, choices=Coin, default=Coin.TICKETS)
    cap = models.PositiveSmallIntegerField()
    outcome = models.CharField(max_length=10, choices=Outcome, blank=True)
    winner = models.ForeignKey(Seat, models.PROTECT, null=True, blank=True, related_name="+")
    payout = models.OneToOneField(Payout, models.PROTECT, null=True, blank=True, related_name="+")
    record = models.OneToOneField(Record, models.PROTECT, null=True, blank=True, related_name="+")
    paid_at = models.DateTimeField(null=True, blank=True, help_text="Set once all its money has moved.")

    class Meta:
        verbose_name = "spectator pool"
        indexes = [models.Index(fields=["room"], condition=Q(paid_at=None), name="unpaid_pools")]

    def __str__(self) -> str:
        return str(self.room)

    def get_absolute_url(self) -> str:
        return reverse("pool", args=[self.pk])

    @property
    def contest(self) -> str:
        return contests.name("pool", self.room.game_key, self.pk)

    @property
    def is_in_mw(self) -> bool:
        return self.coin == Coin.MW

    @property
    def label(self) -> str:
        """Of its pot, or of its holding of MW."""
        return f"pool:{self.pk}"

    @property
    def pot(self) -> Name:
        return Name(Kind.POT, label=self.label)


class Bet(models.Model):
    pool = models.ForeignKey(Pool, models.PROTECT, related_name="bets", db_index=False)
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="bets")
    seat = models.ForeignKey(Seat, models.PROTECT, related_name="+")
    key = models.CharField(max_length=100, help_text="Of the form that placed it, and in the ledger.")
    address = models.CharField(max_length=42)
    units = models.PositiveBigIntegerField()
    stake = models.OneToOneField(
        Stake, models.PROTECT, null=True, blank=True, related_name="+", help_text="A bet in MW has none."
    )
    gain_units = models.PositiveBigIntegerField(default=0)
    is_mw_settled = models.BooleanField(default=False)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["pool", "player"], name="one_bet_each")]

    def __str__(self) -> str:
        return f"{self.player} on {self.seat}"

    @cached_property
    def prize(self) -> Prize | None:
        return Prize.objects.filter(contest=self.pool.contest, player=self.player_id).first()

    @property
    def is_lost(self) -> bool:
        return self.pool.outcome == Pool.Outcome.PAID and self.seat_id != self.pool.winner_id
