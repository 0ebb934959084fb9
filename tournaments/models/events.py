"""An event and its terms."""

from datetime import timedelta

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext
from django_stubs_ext import StrOrPromise

from core import prepared
from engine import contests, games
from engine.models import Mode, OfAGame, Payout, Record, Strength
from engine.templatetags.scores import span
from rooms import opening
from rooms.models import MAX_BOARDS_WAIT
from tournaments import demo_titles, formats, pots
from tournaments.style import Style
from wallet.amounts import UNIT
from wallet.ledger.books import Name
from wallet.models import Kind, Stake

ADVANCE_MATCHES = 2


class Format(models.TextChoices):
    KNOCKOUT = formats.KNOCKOUT, _("Knockout")
    GROUPS = formats.GROUPS, _("Groups, then knockout")
    HEATS = formats.HEATS, _("Heats")
    DOUBLE = formats.DOUBLE, _("Double elimination")
    SWISS = formats.SWISS, _("Swiss")
    ARENA = formats.ARENA, _("Arena")


class Repeats(models.TextChoices):
    DAILY = "daily", _("Every day")
    WEEKLY = "weekly", _("Every week")
    MONTHLY = "monthly", _("Every month")


class Status(models.TextChoices):
    OPEN = "open", _("Coming")
    RUNNING = "running", _("Live")
    FINISHED = "finished", _("Finished")
    CANCELLED = "cancelled", _("Cancelled")


class Cause(models.TextChoices):
    TOO_FEW = "too_few", _("Too few players came.")
    NO_CHAMPION = "no_champion", _("Nobody was left to win it.")
    STAFF = "staff", _("Staff called it off.")
    CREATOR = "creator", _("Its creator called it off.")
    OUTAGE = "outage", _("The site was down for over an hour.")
    FAIR_PLAY = "fair_play", _("A player’s matches failed a fair play check.")


def _spans(seconds: tuple[int, ...]) -> list[tuple[int, str]]:
    return [(each, span(each)) for each in seconds]


def game_choices() -> list[tuple[str, StrOrPromise]]:
    return games.choices(Mode.TOURNAMENT)


def waits() -> list[tuple[int, str]]:
    return _spans(opening.WAITS_S)


def durations() -> list[tuple[int, str]]:
    return _spans(opening.DURATIONS_S)


class TournamentSettings(prepared.Singleton):
    reclaim_s = models.PositiveIntegerField(
        _("reclaim delay, in seconds"),
        default=300,
        validators=[MaxValueValidator(7 * 86400)],
        help_text=_("From the end until the prizes can be claimed. An event keeps the one it was made with."),
    )

    class Meta:
        verbose_name = verbose_name_plural = "tournament settings"
        constraints = [models.CheckConstraint(condition=Q(id=1), name="one_tournament_settings")]

    def __str__(self) -> str:
        return "Tournament settings"


class Terms(OfAGame):
    game_key = models.CharField(_("game"), max_length=20, choices=game_choices, default=games.default_key)
    title = models.CharField(_("name"), max_length=60)
    tickets = models.PositiveSmallIntegerField(
        _("price per match"),
        default=1,
        validators=[MaxValueValidator(opening.MAX_TICKETS)],
    )
    wait_s = models.PositiveIntegerField(_("time between matches"), choices=waits, default=120)
    duration_s = models.PositiveIntegerField(_("duration of a match"), choices=durations, default=180)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        """A title that the site gave is in a catalogue. Any other is shown as it was written."""
        return pgettext("event title", self.title)

    @property
    def is_free(self) -> bool:
        return not self.tickets


class DailyHeats(Terms):
    """Staff's standing order for heats at the same time every day."""

    at = models.TimeField(help_text=_("In the site's time zone."))
    places = models.PositiveSmallIntegerField(
        default=81,
        validators=[
            MinValueValidator(formats.STYLES[formats.HEATS].fields[0]),
            MaxValueValidator(formats.STYLES[formats.HEATS].fields[-1]),
        ],
    )
    is_active = models.BooleanField(default=True)

    class Meta:
        verbose_name = verbose_name_plural = "daily heats"

    def clean(self) -> None:
        if self.duration_s and self.duration_s > self.game_type.max_duration_s:
            raise ValidationError({"duration_s": _("That is longer than this game allows.")})
        if self.duration_s and self.duration_s < self.game_type.min_duration_s:
            raise ValidationError({"duration_s": _("That is shorter than this game needs.")})


class Banner(models.Model):
    """A WebP. The editions of a repeated event share one."""

    digest = models.CharField(max_length=32, primary_key=True)
    image = models.BinaryField()

    def __str__(self) -> str:
        return self.digest


class Event(Terms):
    """What players subscribe to: one tournament, or a tour of several."""

    id = models.UUIDField(primary_key=True)
    creator = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, blank=True, related_name="+"
    )
    format = models.CharField(max_length=10, choices=Format, default=Format.KNOCKOUT)
    places = models.PositiveSmallIntegerField()
    size = models.PositiveSmallIntegerField(_("tournaments"), default=1)
    tour_percent = models.PositiveSmallIntegerField(default=0, help_text="Of each fee, for the tour's pot.")
    discount_percent = models.PositiveSmallIntegerField(default=0)
    rounds = models.PositiveSmallIntegerField(default=0, help_text="Of a Swiss.")
    arena_s = models.PositiveIntegerField(default=0, help_text="For how long an arena pairs its players.")
    shares = models.JSONField(default=list, help_text="Of the prizes, in percent, if not the format's own.")
    description = models.TextField(blank=True)
    banner = models.ForeignKey(Banner, models.PROTECT, null=True, blank=True, related_name="events")
    pack = models.CharField(
        max_length=50, blank=True, default="", db_default="", help_text="Of pictures, if not the usual ones."
    )
    entry_key = models.CharField(max_length=32, blank=True, help_text="Only a private event has one.")
    min_rating = models.PositiveSmallIntegerField(null=True, blank=True)
    max_rating = models.PositiveSmallIntegerField(null=True, blank=True)
    revision = models.PositiveIntegerField(default=0, help_text="How often it was edited.")

    repeats = models.CharField(max_length=10, choices=Repeats, blank=True)
    zone = models.CharField(max_length=64, blank=True, help_text="In which its starts were typed.")
    local_starts = models.JSONField(default=list, help_text="Those of edition 0, by the clocks of its zone.")
    edition = models.PositiveIntegerField(default=0, help_text="Days, weeks or months since edition 0.")
    repeat_at = models.DateTimeField(null=True, blank=True, db_index=True, help_text="When the next is made.")
    following = models.OneToOneField("self", models.PROTECT, null=True, blank=True, related_name="previous")

    reclaim_s = models.PositiveIntegerField()
    is_demo = models.BooleanField(default=False)
    bots_wanted = models.CharField(max_length=10, choices=Strength, blank=True)
    bots_up_to = models.PositiveSmallIntegerField(default=0, help_text="Places that may be taken by then.")

    status = models.CharField(max_length=10, choices=Status, default=Status.OPEN, db_index=True)
    cause = models.CharField(max_length=20, choices=Cause, blank=True)
    starts_at = models.DateTimeField(help_text="Its first tournament's start.")
    ended_at = models.DateTimeField(null=True, blank=True, help_text="Set once all its money has moved.")
    outages_counted_at = models.DateTimeField()
    resumes_at = models.DateTimeField(
        null=True, blank=True, help_text="After a long outage, no match is called before this."
    )
    payout = models.OneToOneField(
        Payout, models.PROTECT, null=True, blank=True, related_name="+", help_text="Of a tour's own pot."
    )
    record = models.OneToOneField(Record, models.PROTECT, null=True, blank=True, related_name="+")
    version = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return demo_titles.translated(self.title) if self.is_demo else super().__str__()

    def get_absolute_url(self) -> str:
        return reverse("event", args=[self.pk])

    @property
    def pack_name(self) -> str:
        """Empty once the pack is withdrawn, since its matches then use the usual pictures."""
        is_dealt = self.pack and self.game_type.pack_terms(self.pack)
        return self.game_type.pack_name(self.pack) if is_dealt else ""

    @property
    def contest(self) -> str:
        return contests.name("event", self.game_key, self.pk)

    @property
    def style(self) -> Style:
        return formats.style_of(self.format, self.rounds)

    @property
    def prize_shares(self) -> list[int]:
        """Empty if those who win the final take the pot."""
        return list(self.shares or self.style.shares)

    @property
    def is_private(self) -> bool:
        return bool(self.entry_key)

    @property
    def has_rating_range(self) -> bool:
        return self.min_rating is not None or self.max_rating is not None

    @property
    def topic(self) -> str:
        return f"event.{self.pk}"

    @property
    def is_tour(self) -> bool:
        return self.size > 1

    @property
    def is_decided(self) -> bool:
        return self.status in (Status.FINISHED, Status.CANCELLED)

    @property
    def mode(self) -> Mode:
        return Mode.TOUR if self.is_tour else Mode.TOURNAMENT

    @property
    def pot(self) -> Name:
        return Name(Kind.POT, label=f"event:{self.pk}")

    @property
    def least_players(self) -> int:
        return self.style.fields.start

    @property
    def advancing(self) -> int:
        return self.style.advancing

    @property
    def most_matches(self) -> int:
        return self.size * formats.most_matches(self.style, self.places)

    @property
    def fee_units(self) -> int:
        return self.tickets * UNIT

    @property
    def advance_units(self) -> int:
        return self.fee_units * min(ADVANCE_MATCHES, self.most_matches)

    @property
    def most_units(self) -> int:
        return self.fee_units * self.most_matches

    @property
    def discounted_units(self) -> int:
        return pots.discounted(self.fee_units, self.discount_percent)

    @property
    def up_front_units(self) -> int:
        return self.discounted_units * self.most_matches

    @property
    def full_pots_units(self) -> int:
        """Of all its pots, if every place is taken and everyone plays at the full price."""
        return (
            self.size * self.fee_units * formats.paid_slots(self.style, self.places, with_byes=self.is_tour)
        )

    @property
    def longest_round(self) -> timedelta:
        return timedelta(seconds=self.wait_s + self.duration_s) + MAX_BOARDS_WAIT + self.game_type.countdown

    @property
    def longest_tournament(self) -> timedelta:
        rounds = formats.most_rounds(self.style, self.places)
        return timedelta(seconds=self.arena_s) + rounds * self.longest_round


class Gift(models.Model):
    """A prize that someone has added. Its tickets stay in escrow until they are won, or go back."""

    event = models.ForeignKey(Event, models.PROTECT, related_name="gifts")
    stake = models.OneToOneField(Stake, models.PROTECT, related_name="+")

    def __str__(self) -> str:
        return str(self.stake)


class Reminder(models.Model):
    event = models.ForeignKey(Event, models.PROTECT, related_name="reminders", db_index=False)
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="reminders")
    asked_at = models.DateTimeField()
    is_sent = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["event", "player"], name="one_reminder_each")]

    def __str__(self) -> str:
        return str(self.player)
