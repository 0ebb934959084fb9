from datetime import datetime, timedelta
from typing import Any
from uuid import UUID

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from engine import contests, games, seeds
from engine.entropy import new_id, new_secret
from engine.games import GameType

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
    PUZZLE = "puzzle", _("Today’s puzzle")
    GHOST = "ghost", _("Ghost race")


MATCH_MODES = (Mode.DUEL, Mode.MULTIPLAYER, Mode.TOURNAMENT, Mode.TOUR)
# A game of these modes is a contest by itself, whose kind is its mode. Any other is played in a room.
LONE_MODES = (Mode.SOLO, Mode.HIGH_SCORE, Mode.DAILY, Mode.PUZZLE, Mode.GHOST)


class OfAGame(models.Model):
    game_key = models.CharField("game", max_length=20, default=games.default_key)

    class Meta:
        abstract = True

    @property
    def game_type(self) -> GameType:
        return games.get(self.game_key)


class Game(OfAGame):
    """What the runs of one game share: the seed, the terms and the clock."""

    uid = models.UUIDField(unique=True, default=new_id, help_text="Its public name.")
    mode = models.CharField(max_length=20, choices=Mode)
    terms = models.JSONField(default=dict)
    is_training = models.BooleanField(default=False, db_default=False, help_text="Solo only. Never ranked.")
    is_free = models.BooleanField(default=False, db_default=False, help_text="Nothing is at stake.")
    seed_bytes = models.BinaryField(
        null=True, help_text="In place of its player's, to repeat another's deals."
    )
    ghost = models.UUIDField(null=True, blank=True, help_text="The run that a ghost race is against.")
    secret_until = models.DateTimeField(
        null=True, blank=True, help_text="Others may get its deals till then."
    )
    secret = models.BinaryField(default=new_secret)
    seed = models.BinaryField(null=True)
    created_at = models.DateTimeField()
    started_at = models.DateTimeField(null=True, blank=True)
    pauses = models.JSONField(
        default=list, help_text="For each outage: the game's time then, and the delay of all pauses so far."
    )
    cut_ms = models.PositiveBigIntegerField(null=True, blank=True, help_text="Where a long outage ended it.")

    def __str__(self) -> str:
        return f"{self.get_mode_display()} {self.pk}"

    def get_absolute_url(self) -> str:
        return contests.page(self.contest)

    @property
    def contest(self) -> str:
        if self.mode in LONE_MODES:
            return self.runs.get().contest
        return contests.name("room", self.game_key, self.uid)

    @property
    def is_secret(self) -> bool:
        return self.secret_until is not None and timezone.now() < self.secret_until

    @property
    def commitment(self) -> str:
        return seeds.commitment(bytes(self.secret))

    def elapsed_ms(self, now: datetime) -> int:
        """The game's time, which is negative before the start and stands still during a pause."""
        assert self.started_at is not None
        real_ms, delay_ms = (now - self.started_at) // MILLISECOND, 0
        for at_ms, delayed_ms in self.pauses:
            if real_ms < at_ms + delayed_ms:
                return int(min(real_ms - delay_ms, at_ms))
            delay_ms = delayed_ms
        return real_ms - delay_ms

    def instant(self, at_ms: int) -> datetime:
        """When the game's time first is `at_ms`."""
        assert self.started_at is not None
        delay_ms: int = max(
            (delayed_ms for paused_ms, delayed_ms in self.pauses if paused_ms < at_ms), default=0
        )
        return self.started_at + (at_ms + delay_ms) * MILLISECOND

    def pause(self, at_ms: int, *, until: datetime) -> None:
        """Let the game's time stand still at `at_ms`. This replaces any pause from then on."""
        assert self.started_at is not None
        if (delay_ms := (until - self.started_at) // MILLISECOND - at_ms) > 0:
            self.pauses = [*(pause for pause in self.pauses if pause[0] < at_ms), [at_ms, delay_ms]]

    @property
    def delay_ms(self) -> int:
        """Of all its pauses."""
        return int(self.pauses[-1][1]) if self.pauses else 0

    def paused_for_ms(self, now: datetime) -> int:
        """How long its latest pause still lasts."""
        if not self.pauses or self.started_at is None:
            return 0
        return max(0, int(sum(self.pauses[-1])) - (now - self.started_at) // MILLISECOND)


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
    loadout = models.JSONField(default=dict, help_text="What its seat began with, such as lives.")
    is_sealed = models.BooleanField(default=False, help_text="Its log has its closing entry.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "seat"], name="one_run_per_seat")]
        indexes = [models.Index(fields=["game"], condition=models.Q(is_sealed=False), name="live_runs")]

    def __str__(self) -> str:
        return str(self.pk)

    def get_absolute_url(self) -> str:
        return reverse("run", args=[self.pk])

    @property
    def contest(self) -> str:
        game = self.game
        return contests.name(game.mode, game.game_key, self.pk) if game.mode in LONE_MODES else game.contest

    @property
    def log_id(self) -> UUID:
        return self.game.uid if self.game.game_type.is_shared else self.pk

    @property
    def group(self) -> str:
        """Of the sockets that show its log."""
        return f"shared.{self.log_id}" if self.game.game_type.is_shared else f"run.{self.pk}"

    def first_state(self) -> Any:
        game = self.game
        assert game.seed is not None
        seats = game.runs.order_by("seat") if game.game_type.is_shared else [self]
        return game.game_type.rules.begin(bytes(game.seed), game.terms, [run.loadout for run in seats])


class LoggedMove(models.Model):
    """Append-only. Whoever would change a log competes for its next number, and the loser reloads."""

    run = models.ForeignKey(
        Run, models.PROTECT, null=True, related_name="moves", db_index=False, help_text="Whose move it is."
    )
    game = models.ForeignKey(
        Game,
        models.PROTECT,
        null=True,
        related_name="moves",
        db_index=False,
        help_text="Only in a shared log.",
    )
    number = models.PositiveIntegerField()
    kind = models.CharField(max_length=10)
    at_ms = models.PositiveBigIntegerField()
    args = models.JSONField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["run", "number"], name="one_move_per_number"),
            models.UniqueConstraint(
                fields=["game", "number"],
                condition=models.Q(game__isnull=False),
                name="one_shared_move_per_number",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.number}: {self.kind}"


class Result(OfAGame):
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
    score = models.PositiveBigIntegerField(help_text="In its game's own units.")
    level = models.PositiveIntegerField()
    finds = models.PositiveIntegerField(default=0)
    fastest_find_ms = models.PositiveIntegerField(null=True, blank=True)
    lives_left = models.PositiveSmallIntegerField()
    place = models.PositiveSmallIntegerField(null=True, blank=True, help_text="In a match.")
    rating = models.IntegerField(null=True, blank=True, help_text="After a match.")
    rating_change = models.IntegerField(null=True, blank=True)
    is_free = models.BooleanField(default=False, db_default=False, help_text="As its game is.")
    details = models.JSONField(default=dict, blank=True, help_text="Figures that only its game knows.")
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
    """The public record of a game, a round, a pool or an event. It is text, as its hash is of these bytes."""

    game = models.OneToOneField(Game, models.PROTECT, null=True, blank=True)
    text = models.TextField()
    sha256 = models.CharField(max_length=64)

    def __str__(self) -> str:
        return self.sha256
