from django.conf import settings
from django.core.validators import RegexValidator
from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from engine.models import Prize, Result, Run
from progress import levels

PLAYER = settings.AUTH_USER_MODEL


class Stats(models.Model):
    """A player's running figures. All of them follow from their results and prizes."""

    player = models.OneToOneField(PLAYER, models.CASCADE, primary_key=True)
    games = models.PositiveIntegerField(default=0)
    games_with_a_find = models.PositiveIntegerField(default=0)
    days = models.PositiveIntegerField(default=0, help_text="On which they finished a game.")
    finds = models.PositiveIntegerField(default=0)
    # Of ranked games alone.
    speed_points = models.PositiveIntegerField(default=0)
    best_score = models.PositiveBigIntegerField(default=0)
    highest_level = models.PositiveIntegerField(default=0)
    fastest_find_ms = models.PositiveIntegerField(null=True, blank=True)
    wins = models.JSONField(default=dict, help_text="By the slug of their leaderboard.")
    listed = models.BooleanField(default=True, help_text="On the leaderboards, as every active person is.")

    class Meta:
        indexes = [models.Index(fields=["player"], condition=Q(listed=False), name="unlisted_players")]

    def __str__(self) -> str:
        return f"{self.games} games"

    @property
    def games_won(self) -> int:
        return sum(count for slug, count in self.wins.items() if levels.win_points(slug))

    def wins_in(self, mode: str) -> int:
        """In any game."""
        return sum(count for slug, count in self.wins.items() if slug.rpartition("-")[2] == mode)

    @property
    def level(self) -> levels.Level:
        return levels.Level(levels.experience(self.games_with_a_find, self.speed_points, self.wins))


class Played(models.Model):
    """A result that is in its player's figures, and their history in the order of time."""

    result = models.OneToOneField(Result, models.CASCADE, related_name="+")
    player = models.ForeignKey(PLAYER, models.CASCADE, related_name="+", db_index=False)
    ended_at = models.DateTimeField()
    rating = models.IntegerField(null=True, blank=True)
    fastest_find_ms = models.PositiveIntegerField(null=True, blank=True)

    class Meta:
        indexes = [
            models.Index(fields=["player", "-ended_at", "-id"], name="history"),
            models.Index(
                fields=["player", "-ended_at", "-id"], condition=Q(rating__isnull=False), name="rated_history"
            ),
        ]

    def __str__(self) -> str:
        return str(self.result_id)


class Standing(models.Model):
    """A line of a leaderboard. A new value is a new row, so equal ones are in the order of arrival."""

    last_day = models.DateField()
    board = models.CharField(max_length=40)
    player = models.ForeignKey(PLAYER, models.CASCADE, related_name="+", db_index=False)
    value = models.PositiveBigIntegerField()
    ceiling = models.PositiveBigIntegerField(help_text="Of its band.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "board", "last_day"], name="one_standing")]
        indexes = [models.Index(fields=["last_day", "board", "-value", "id"], name="standings_in_order")]

    def __str__(self) -> str:
        return f"{self.board}: {self.value}"


class Band(models.Model):
    """How many standings of a leaderboard are in a narrow range of values, so that a rank is a short sum."""

    last_day = models.DateField()
    board = models.CharField(max_length=40)
    ceiling = models.PositiveBigIntegerField()
    players = models.PositiveIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["last_day", "board", "ceiling"], name="one_band")]

    def __str__(self) -> str:
        return f"{self.board} up to {self.ceiling}"


class Achievement(models.Model):
    player = models.ForeignKey(PLAYER, models.CASCADE, related_name="achievements", db_index=False)
    milestone = models.CharField(max_length=30)
    reached_at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "milestone"], name="a_milestone_once")]

    def __str__(self) -> str:
        return self.milestone


class Possession(models.Model):
    """A frame or a card back that a player may wear."""

    player = models.ForeignKey(PLAYER, models.CASCADE, related_name="possessions", db_index=False)
    item = models.CharField(max_length=30)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "item"], name="a_cosmetic_once")]

    def __str__(self) -> str:
        return self.item


class Purchase(models.Model):
    key = models.CharField(max_length=100, unique=True, help_text="Also that of its stake.")
    player = models.ForeignKey(PLAYER, models.PROTECT, related_name="purchases")
    item = models.CharField(max_length=30)
    tickets = models.PositiveSmallIntegerField()
    bought_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.item


class Kit(models.Model):
    """The power-ups that a player has in stock. Those reserved for a run are on that run instead."""

    player = models.OneToOneField(PLAYER, models.CASCADE, primary_key=True)
    boosts = models.PositiveIntegerField(default=0)
    hints = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return f"{self.boosts} boosts, {self.hints} hints"


class AssistedRun(models.Model):
    """A run that used power-ups. Its contest tells which prize it earned."""

    run = models.OneToOneField(Run, models.CASCADE, primary_key=True, related_name="assistance")
    player = models.ForeignKey(PLAYER, models.CASCADE, related_name="assisted_runs")
    contest = models.CharField(max_length=100)
    boosts = models.PositiveSmallIntegerField()
    hints = models.PositiveSmallIntegerField()

    def __str__(self) -> str:
        return self.contest


class AwaitedPrize(models.Model):
    """Its winner is still to be told that it can be claimed."""

    prize = models.OneToOneField(Prize, models.CASCADE, primary_key=True, related_name="+")

    def __str__(self) -> str:
        return str(self.prize)


class Announcement(models.Model):
    text = models.CharField(max_length=200, help_text=_("Every player gets it as a notification."))
    page = models.CharField(
        max_length=200,
        default="/",
        validators=[
            RegexValidator(r"\A/(?!/)[\w\-./?=&#%]*\Z", _("Give a path on this site, such as /duel/."))
        ],
        help_text=_("Where it leads: a path on this site."),
    )
    send_at = models.DateTimeField(default=timezone.now)
    sent_through = models.PositiveBigIntegerField(default=0, editable=False, help_text="A player's id.")
    is_sent = models.BooleanField(default=False, editable=False)

    def __str__(self) -> str:
        return self.text


class Feedback(models.Model):
    LONGEST = 2000

    class Topic(models.TextChoices):
        IDEA = "idea", _("An idea")
        BUG = "bug", _("Something is broken")
        MONEY = "money", _("Tickets or rewards")
        PLAYER = "player", _("Another player")
        OTHER = "other", _("Something else")

    key = models.UUIDField(unique=True, editable=False)
    player = models.ForeignKey(PLAYER, models.CASCADE, null=True, blank=True, related_name="feedback")
    topic = models.CharField(max_length=10, choices=Topic)
    about = models.ForeignKey(PLAYER, models.CASCADE, null=True, blank=True, related_name="+")
    text = models.TextField()
    email = models.EmailField(blank=True)
    sent_at = models.DateTimeField()
    reply = models.TextField(blank=True, max_length=500, help_text=_("The player gets it as a notification."))
    is_handled = models.BooleanField(_("handled"), default=False)

    class Meta:
        verbose_name_plural = "feedback"

    def __str__(self) -> str:
        return f"Feedback {self.pk}"
