from collections.abc import Sequence

from django.conf import settings
from django.db import models

from engine import contests, games
from engine.models.games import Mode, OfAGame
from engine.shares import Rank, Rule, shares
from wallet.ledger.books import Name
from wallet.models import Kind, Reward, Stake

POINTS_PER_MU = 60
PROVISIONAL_GAMES = 10


class OfAContest(models.Model):
    contest = models.CharField(max_length=100, db_index=True)

    class Meta:
        abstract = True

    @property
    def page(self) -> str:
        return contests.page(self.contest)


class Engagement(OfAContest):
    """The one staked game that a player is in or waits for, whatever its mode."""

    player = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True)

    def __str__(self) -> str:
        return self.contest


class Payout(OfAContest):
    """A finished contest's pot, and the rule that shares it out. Changed only under its contest's lock."""

    class Status(models.TextChoices):
        HELD = "held"  # its stakes stay in escrow until the holds on the whole contest are decided
        DUE = "due"  # its stakes are on their way into the pot, or back
        DONE = "done"

    key = models.CharField(max_length=80, unique=True)
    mode = models.CharField(max_length=20, choices=Mode)
    pot_label = models.CharField(max_length=100)
    units = models.PositiveBigIntegerField()
    rule = models.CharField(max_length=10, choices=[(each.value, each.value) for each in Rule])
    paid_places = models.PositiveSmallIntegerField(default=1)
    podium = models.JSONField(default=list, help_text="The weights of the paid places, if not the usual.")
    record_hash = models.CharField(max_length=64)
    claimable_at = models.DateTimeField()
    stakes = models.ManyToManyField(Stake, related_name="+", help_text="Those that were still in escrow.")
    status = models.CharField(max_length=10, choices=Status, default=Status.DUE)
    is_cancelled = models.BooleanField(default=False)

    class Meta:
        indexes = [models.Index(fields=["status"], condition=~models.Q(status="done"), name="open_payouts")]

    def __str__(self) -> str:
        return self.key

    @property
    def pot(self) -> Name:
        return Name(Kind.POT, label=self.pot_label)

    def shares_of(self, ranking: Sequence[Rank]) -> dict[int, int]:
        return shares(Rule(self.rule), self.units, ranking, self.paid_places, self.podium)


class Entrant(models.Model):
    """A line of a payout's ranking. They are stored with the best first."""

    payout = models.ForeignKey(Payout, models.PROTECT, related_name="entrants")
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="rankings")
    address = models.CharField(max_length=42)
    place = models.PositiveIntegerField(null=True, blank=True, help_text="Empty if they cannot win.")
    weight = models.PositiveBigIntegerField(default=0, help_text="A total, or a bet.")
    run_ids = models.JSONField(default=list, help_text="The runs that earned the place.")
    is_void = models.BooleanField(default=False)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return str(self.player)

    @property
    def rank(self) -> Rank:
        return Rank(self.place, self.weight, self.is_void)


class Prize(OfAContest, OfAGame):
    """One player's share of a payout. That of an empty pot has no reward."""

    class Status(models.TextChoices):
        WON = "won"
        HELD = "held"
        VOID = "void"

    key = models.CharField(max_length=100, unique=True)
    mode = models.CharField(max_length=20, choices=Mode)
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="prizes")
    payout = models.ForeignKey(Payout, models.PROTECT, null=True, blank=True, related_name="prizes")
    place = models.PositiveIntegerField(
        null=True, blank=True, default=1, help_text="Only the first is a win. Empty for a returned bet."
    )
    units = models.PositiveBigIntegerField()
    reward = models.OneToOneField(Reward, models.PROTECT, null=True, blank=True)
    won_at = models.DateTimeField()
    status = models.CharField(max_length=10, choices=Status, default=Status.WON)
    counted = models.BooleanField(default=False, help_text="In the statistics. Cleared by any later change.")

    class Meta:
        indexes = [models.Index(fields=["won_at"], condition=models.Q(counted=False), name="prizes_to_count")]

    def __str__(self) -> str:
        return f"{self.player}, {self.get_mode_display()}"


class Rating(OfAGame):
    """openskill's estimate of a player's skill in one game, and its doubt. Free matches have their own."""

    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="ratings", db_index=False
    )
    mu = models.FloatField(default=25)
    sigma = models.FloatField(default=25 / 3)
    is_free = models.BooleanField(default=False)
    games = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["player", "game_key", "is_free"], name="one_rating_per_game")
        ]

    def __str__(self) -> str:
        return str(self.points)

    @property
    def points(self) -> int:
        return round(POINTS_PER_MU * self.mu)

    @property
    def cautious_points(self) -> int:
        """A provisional rating swings widely, so it counts only for its share of the ten matches."""
        start = Rating().points
        return start + (self.points - start) * (PROVISIONAL_GAMES - self.games_to_go) // PROVISIONAL_GAMES

    @property
    def games_to_go(self) -> int:
        """Until it is no longer provisional."""
        return max(0, PROVISIONAL_GAMES - self.games)


class PaidGame(models.Model):
    """Turns on a game's paid formats on a real chain."""

    game_key = models.CharField(
        "game",
        max_length=20,
        unique=True,
        choices=games.choices,
        help_text=(
            "Programs play this game better than people do, and the checks will miss some. "
            "On a real chain, nobody can stake tickets on it unless it is listed here."
        ),
    )

    def __str__(self) -> str:
        return str(games.get(self.game_key))
