"""Which leaderboards there are, and the days that each covers, in the site's time zone."""

from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from typing import NamedTuple

from django.db.models import TextChoices
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from game.runs.models import Mode


class Span(TextChoices):
    DAY = "day", _("Today")
    WEEK = "week", _("This week")
    ALL = "all", _("All time")


class Measure(TextChoices):
    SCORE = "score", _("Best score")
    WINS = "wins", _("Wins")
    RATING = "rating", _("Rating")
    POINTS = "points", _("FIF points")


class Sheet(NamedTuple):
    """One leaderboard for one day, week or all time, as its rows name it."""

    board: str
    last_day: date


@dataclass(frozen=True)
class Board:
    slug: str
    title: StrOrPromise
    measure: Measure
    spans: tuple[Span, ...] = tuple(Span)

    def sheet(self, span: Span, at: datetime) -> Sheet:
        return Sheet(f"{self.slug}.{self.measure}.{span}", days_of(span, at)[1])


def _boards(mode: Mode, *measures: Measure) -> list[Board]:
    return [Board(mode.value, mode.label, measure) for measure in measures]


RATING = Board("rating", _("Rating"), Measure.RATING, (Span.ALL,))
LEVEL = Board("level", _("FIF level"), Measure.POINTS, (Span.ALL,))
# A mode's first is the one that its page shows.
BOARDS = [
    *_boards(Mode.SOLO, Measure.SCORE),
    *_boards(Mode.HIGH_SCORE, Measure.SCORE, Measure.WINS),
    *_boards(Mode.DUEL, Measure.WINS, Measure.SCORE),
    *_boards(Mode.MULTIPLAYER, Measure.WINS, Measure.SCORE),
    *_boards(Mode.TOURNAMENT, Measure.WINS, Measure.SCORE),
    *_boards(Mode.TOUR, Measure.WINS, Measure.SCORE),
    *_boards(Mode.DAILY, Measure.SCORE, Measure.WINS),
    *_boards(Mode.POTATO, Measure.WINS),
    *_boards(Mode.POOL, Measure.WINS),
    RATING,
    LEVEL,
]


def of_mode(slug: str) -> list[Board]:
    return [board for board in BOARDS if board.slug == slug]


def find(slug: str, measure: str) -> Board | None:
    return next((board for board in of_mode(slug) if board.measure == measure), None)


def day_of(at: datetime) -> date:
    return timezone.localdate(at, timezone.get_default_timezone())


def days_of(span: Span, at: datetime) -> tuple[date, date]:
    day = day_of(at)
    if span == Span.WEEK:
        monday = day - timedelta(days=day.weekday())
        return monday, monday + timedelta(days=6)
    return (day, day) if span == Span.DAY else (date.min, date.max)


def instants_of(span: Span, at: datetime) -> tuple[datetime, datetime]:
    """The first and the last of a day or a week."""
    first, last = days_of(span, at)
    zone = timezone.get_default_timezone()
    return datetime.combine(first, time.min, zone), datetime.combine(last, time.max, zone)
