"""Which leaderboards there are, and the days that each covers, in the site's time zone."""

from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from functools import cache
from typing import NamedTuple

from django.db.models import TextChoices
from django.utils import timezone
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from engine import games
from engine.games import GameType
from engine.models import Mode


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
    game_type: GameType | None = None
    mode: str = ""

    def sheet(self, span: Span, at: datetime) -> Sheet:
        return Sheet(f"{self.slug}.{self.measure}.{span}", days_of(span, at)[1])


LEVEL = Board("level", _("FIF level"), Measure.POINTS, (Span.ALL,))
# A mode's first is the one that its page shows. Any other mode's are wins, then score.
MEASURES = {
    Mode.SOLO: (Measure.SCORE,),
    Mode.HIGH_SCORE: (Measure.SCORE, Measure.WINS),
    Mode.DAILY: (Measure.SCORE, Measure.WINS),
    Mode.POTATO: (Measure.WINS,),
    Mode.PUZZLE: (),
}


def slug_of(game_key: str, mode: str) -> str:
    """Bets on all games share one leaderboard. A mode that is named after its game needs no prefix."""
    return mode if mode in (Mode.POOL, game_key) else f"{games.get(game_key).prefix}{mode}"


@cache
def all_boards() -> list[Board]:
    found = []
    for game_type in games.installed().values():
        named = "{game}: {board}" if game_type.prefix else "{board}"
        for mode in map(Mode, game_type.modes):
            slug = slug_of(game_type.key, mode)
            title = mode.label if slug == mode else format_lazy(named, game=game_type.title, board=mode.label)
            measures = MEASURES.get(mode, (Measure.WINS, Measure.SCORE))
            found += [Board(slug, title, each, game_type=game_type, mode=mode) for each in measures]
        if game_type.is_rated:
            for name, words in (("rating", _("Rating")), ("free-rating", _("Rating in free games"))):
                title = format_lazy(named, game=game_type.title, board=words)
                found.append(
                    Board(slug_of(game_type.key, name), title, Measure.RATING, (Span.ALL,), game_type)
                )
    return [*found, Board(Mode.POOL.value, Mode.POOL.label, Measure.WINS), LEVEL]


def of_mode(slug: str) -> list[Board]:
    return [board for board in all_boards() if board.slug == slug]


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
