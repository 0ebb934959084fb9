from datetime import timedelta
from functools import cached_property

from django.conf import settings
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from core import prepared
from engine.models import Mode, OfAContest, Payout, Prize, Run
from players.models import Player

MAX_TEXT = 2000
# A hold for a strong sign that nobody decides is void after this.
STRONG_HOLD = timedelta(days=30)


class FairPlaySettings(prepared.Singleton):
    hold_hours = models.PositiveSmallIntegerField(
        default=72,
        validators=[MinValueValidator(1), MaxValueValidator(30 * 24)],
        help_text=_(
            "A weak sign's hold is released after this, if nobody decides. It keeps the time it began with."
        ),
    )

    class Meta:
        verbose_name = verbose_name_plural = "fair play settings"
        constraints = [models.CheckConstraint(condition=Q(id=1), name="one_fair_play_settings")]

    def __str__(self) -> str:
        return "Fair play settings"


class Hold(OfAContest):
    """Holds one prize or, without one, a whole tournament or pool. Decided once, under its contest's lock.

    The hold on a pool's prize is a spectator's, and its run is that of the player they backed.
    """

    class Status(models.TextChoices):
        HELD = "held", _("Held")
        RELEASED = "released", _("Released")
        VOID = "void", _("Void")
        BANNED = "banned", _("Void, and the player banned")
        CANCELLED = "cancelled", _("Cancelled, with refunds")

    VOIDED = (Status.VOID, Status.BANNED)

    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="holds")
    mode = models.CharField(max_length=20, choices=Mode)
    runs = models.ManyToManyField(Run, related_name="holds")
    reasons = models.JSONField()
    is_strong = models.BooleanField(default=False, help_text="If nobody decides it is void, not released.")
    payout = models.ForeignKey(Payout, models.PROTECT, null=True, blank=True, related_name="holds")
    prize = models.OneToOneField(Prize, models.PROTECT, null=True, blank=True)
    opened_at = models.DateTimeField()
    due_at = models.DateTimeField("decide by")
    reminded_at = models.DateTimeField(null=True, blank=True)
    outages_counted_at = models.DateTimeField()
    status = models.CharField(max_length=10, choices=Status, default=Status.HELD)
    decided_at = models.DateTimeField(null=True, blank=True)
    decided_by = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.PROTECT,
        null=True,
        blank=True,
        related_name="+",
        help_text="Nobody, if the time ran out.",
    )
    why = models.TextField(blank=True)

    class Meta:
        verbose_name, verbose_name_plural = "held win", "review queue"
        indexes = [models.Index(fields=["due_at"], condition=Q(status="held"), name="open_holds")]

    def __str__(self) -> str:
        name = f"{self.player}, {self.get_mode_display()}"
        if self.backed:
            return _("%(hold)s, for a run of %(name)s") % {"hold": name, "name": self.backed}
        return name

    def get_absolute_url(self) -> str:
        return reverse("hold", args=[self.pk])

    @cached_property
    def backed(self) -> Player | None:
        """Who played the run, if the hold's player only bet on it."""
        if self.mode != Mode.POOL or self.prize_id is None:
            return None
        return self.runs.select_related("player").get().player

    @property
    def subject(self) -> str:
        """What its player was playing."""
        return str(Mode.TOURNAMENT.label if self.mode == Mode.POOL else self.get_mode_display())

    @property
    def units(self) -> int:
        held = self.prize or self.payout
        return held.units if held else 0

    @property
    def holds_contest(self) -> bool:
        return self.payout_id is not None and self.prize_id is None

    @property
    def is_open(self) -> bool:
        return self.status == self.Status.HELD

    @property
    def is_void(self) -> bool:
        return self.status in self.VOIDED

    @property
    def topic(self) -> str:
        return f"hold.{self.pk}"


class Answer(models.Model):
    hold = models.ForeignKey(Hold, models.CASCADE, related_name="answers")
    text = models.TextField()
    sent_at = models.DateTimeField()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.text
