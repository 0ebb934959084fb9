from functools import cached_property
from typing import Self

from django.conf import settings
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from game.highscore.models import Entry
from game.runs.models import Mode, Run
from game.stakes.models import Prize
from players.models import Player

LONGEST_TEXT = 2000


class FairPlaySettings(models.Model):
    hold_hours = models.PositiveSmallIntegerField(
        default=72,
        validators=[MinValueValidator(1), MaxValueValidator(30 * 24)],
        help_text=_(
            "A hold that nobody decides is released after this. A hold keeps the time it began with."
        ),
    )

    class Meta:
        verbose_name = verbose_name_plural = "fair play settings"
        constraints = [models.CheckConstraint(condition=Q(id=1), name="one_fair_play_settings")]

    def __str__(self) -> str:
        return "Fair play settings"

    @classmethod
    def get(cls) -> Self:
        return cls.objects.get_or_create(id=1)[0]


class Hold(models.Model):
    """A flagged prize, or a flagged High Score run. Decided once, under the ledger's lock.

    A pool's hold is a spectator's, for a run of the player they backed. It decides their gain and no more.
    """

    class Status(models.TextChoices):
        HELD = "held", _("Held")
        RELEASED = "released", _("Released")
        VOID = "void", _("Void")
        BANNED = "banned", _("Void, and the player banned")

    VOIDED = (Status.VOID, Status.BANNED)

    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="holds")
    mode = models.CharField(max_length=20, choices=Mode)
    page = models.CharField(max_length=100, db_index=True)
    runs = models.ManyToManyField(Run, related_name="holds")
    reasons = models.JSONField()
    entry = models.OneToOneField(Entry, models.PROTECT, null=True, blank=True)
    prize = models.OneToOneField(Prize, models.PROTECT, null=True, blank=True)
    succession = models.JSONField(default=dict, help_text="What it takes to pass the prize on.")
    passed_to = models.OneToOneField(Prize, models.PROTECT, null=True, blank=True, related_name="passed_from")

    opened_at = models.DateTimeField()
    release_at = models.DateTimeField()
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
        indexes = [models.Index(fields=["release_at"], condition=Q(status="held"), name="open_holds")]
        constraints = [
            models.CheckConstraint(
                condition=Q(entry__isnull=True) ^ Q(prize__isnull=True), name="holds_a_run_or_a_prize"
            )
        ]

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
        return self.runs.select_related("player").get().player if self.mode == Mode.POOL else None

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
