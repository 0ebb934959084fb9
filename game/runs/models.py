from datetime import datetime, timedelta

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from game import rules
from game.entropy import new_id, new_secret
from game.pictures.models import Edition

MILLISECOND = timedelta(milliseconds=1)


class Mode(models.TextChoices):
    SOLO = "solo", _("Solo")
    HIGH_SCORE = "highscore", _("High Score")
    DUEL = "duel", _("1 vs 1")
    MULTIPLAYER = "multiplayer", _("Multiplayer")
    TOURNAMENT = "tournament", _("Tournament")
    TOUR = "tour", _("Tour")
    DAILY = "daily", _("Daily Round")
    POTATO = "potato", _("Hot Potato")
    POOL = "pool", _("Spectator pool")


MATCH_MODES = (Mode.DUEL, Mode.MULTIPLAYER, Mode.TOURNAMENT, Mode.TOUR)


class Game(models.Model):
    """What the runs of one game share: the seed, the pictures and the terms that it began with."""

    uid = models.UUIDField(unique=True, default=new_id, help_text="Its public name.")
    mode = models.CharField(max_length=20, choices=Mode)
    edition = models.ForeignKey(Edition, models.PROTECT, related_name="games")
    first_difficulty = models.PositiveIntegerField(default=rules.FIRST_DIFFICULTY)
    fixed_clock_s = models.PositiveIntegerField(null=True, blank=True)
    is_training = models.BooleanField(default=False, db_default=False, help_text="Solo only. Never ranked.")
    secret = models.BinaryField(default=new_secret)
    seed = models.BinaryField(null=True)
    created_at = models.DateTimeField()
    started_at = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return f"{self.get_mode_display()} {self.pk}"

    def get_absolute_url(self) -> str:
        if self.mode in MATCH_MODES:
            return reverse("room", args=[self.uid])
        if self.mode == Mode.POTATO:
            return reverse("potato_table", args=[self.uid])
        return self.runs.get().get_absolute_url()

    @property
    def commitment(self) -> str:
        return rules.commitment(bytes(self.secret))

    def elapsed_ms(self, now: datetime) -> int:
        assert self.started_at is not None
        return (now - self.started_at) // MILLISECOND

    def instant(self, at_ms: int) -> datetime:
        assert self.started_at is not None
        return self.started_at + at_ms * MILLISECOND


class Run(models.Model):
    """One player's part in a game. Its state is not kept here: it is a fold over its moves."""

    id = models.UUIDField(primary_key=True, default=new_id)
    game = models.ForeignKey(Game, models.PROTECT, related_name="runs")
    seat = models.PositiveSmallIntegerField(default=0)
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, blank=True, related_name="runs"
    )
    guest = models.UUIDField(null=True, blank=True, db_index=True)
    player_bytes = models.BinaryField(null=True)
    lives = models.PositiveSmallIntegerField(default=rules.LIVES_PER_TICKET)
    boosts = models.PositiveSmallIntegerField(default=0, help_text="Reserved for this run.")
    hints = models.PositiveSmallIntegerField(default=0)
    due_at = models.DateTimeField(
        null=True, help_text="When the timer looks next. Empty once the log is sealed."
    )

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "seat"], name="one_run_per_seat")]
        indexes = [
            models.Index(fields=["due_at"], condition=models.Q(due_at__isnull=False), name="open_runs")
        ]

    def __str__(self) -> str:
        return str(self.pk)

    def get_absolute_url(self) -> str:
        return reverse("run", args=[self.pk])

    @property
    def is_sealed(self) -> bool:
        return self.due_at is None

    @property
    def terms(self) -> rules.Terms:
        game = self.game
        assert game.seed is not None
        return rules.Terms(
            bytes(game.seed),
            game.edition.size,
            self.lives,
            game.first_difficulty,
            game.fixed_clock_s,
            self.boosts,
            self.hints,
        )


class LoggedMove(models.Model):
    """Append-only. Whoever would change a run competes for its next number, and the loser reloads."""

    run = models.ForeignKey(Run, models.PROTECT, related_name="moves", db_index=False)
    number = models.PositiveIntegerField()
    kind = models.CharField(max_length=10)
    at_ms = models.PositiveBigIntegerField()
    top = models.PositiveSmallIntegerField(null=True)
    bottom = models.PositiveSmallIntegerField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["run", "number"], name="one_move_per_number")]

    def __str__(self) -> str:
        return f"{self.number}: {self.kind}"


class Result(models.Model):
    """How a run ended, in a form that needs no knowledge of its mode."""

    run = models.OneToOneField(Run, models.PROTECT, primary_key=True)
    mode = models.CharField(max_length=20, choices=Mode)
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.PROTECT,
        null=True,
        blank=True,
        related_name="results",
        db_index=False,
    )
    ranked = models.BooleanField(help_text="Counts for best scores and leaderboards.")
    ending = models.CharField(max_length=20)
    score = models.PositiveBigIntegerField(help_text="In hundredths of a point.")
    level = models.PositiveIntegerField()
    finds = models.PositiveIntegerField()
    fastest_find_ms = models.PositiveIntegerField(null=True, blank=True)
    lives_left = models.PositiveSmallIntegerField()
    place = models.PositiveSmallIntegerField(null=True, blank=True, help_text="In a match.")
    rating = models.IntegerField(null=True, blank=True, help_text="After a match.")
    signs = models.JSONField(null=True, blank=True, help_text="Of inhuman play. Empty until it is checked.")
    ended_at = models.DateTimeField()
    counted = models.BooleanField(default=False, help_text="In the statistics. Cleared by any later change.")

    class Meta:
        indexes = [
            models.Index(fields=["player", "mode", "-score"], name="best_results"),
            models.Index(fields=["ended_at"], condition=models.Q(counted=False), name="results_to_count"),
        ]

    def __str__(self) -> str:
        return f"{self.get_mode_display()} {self.run_id}"


class Record(models.Model):
    game = models.OneToOneField(Game, models.PROTECT, primary_key=True)
    text = models.TextField()
    sha256 = models.CharField(max_length=64)

    def __str__(self) -> str:
        return self.sha256
