"""Today's puzzle: one Sprint a day, the same for everyone, which counts once."""

from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from typing import Any

from django.db.models import Count, Q

from core import locks
from engine import games
from engine.models import Game, Mode, Run
from engine.owners import Owner
from engine.practice.closing import Practice
from engine.practice.opening import check_new_run
from engine.runs.starting import create_run
from engine.seeds import PLAYER_BYTES
from game.sprint.models import Attempt, Puzzle
from players.models import Player

KEY = "sprint"
DAY = timedelta(days=1)
# From a day's start in UTC. It ends last in UTC−12, and a run begun at its very end gets an hour.
SECRET_FOR = timedelta(hours=24 + 12 + 1)


class Puzzles(Practice):
    kind = Mode.PUZZLE.value

    def on_sealed(self, run: Run, ended_at: datetime, *, now: datetime) -> None:
        super().on_sealed(run, ended_at, now=now)
        attempt = Attempt.objects.filter(run=run)
        if run.player_bytes is None:  # Its board never opened, so nothing was seen.
            attempt.delete()
        else:
            attempt.update(score=run.result.score)


PUZZLES = Puzzles()


@dataclass(frozen=True)
class Rank:
    others: int
    beaten: int

    @property
    def percent(self) -> int:
        return 100 * self.beaten // self.others


@locks.atomic
def begin(*, day: date, player: Player, owner: Owner, network: str, now: datetime) -> Run:
    """The player's run of that day, which is made unless they have one."""
    locks.take(locks.Level.SERIES, f"puzzle:{player.pk}")
    if earlier := player.attempts.filter(puzzle=day).select_related("run").first():
        return earlier.run
    check_new_run(owner, network)
    puzzle, __ = Puzzle.objects.get_or_create(
        day=day, defaults={"terms": lambda: games.get(KEY).terms(is_staked=True)}
    )
    game = Game(game_key=KEY, mode=Mode.PUZZLE, is_free=True, terms=puzzle.terms, secret=bytes(puzzle.secret))
    game.seed_bytes, game.secret_until = (
        bytes(PLAYER_BYTES),
        datetime.combine(day, time.min, UTC) + SECRET_FOR,
    )
    run = create_run(game, owner, now=now)
    Attempt.objects.create(puzzle=puzzle, player=player, run=run)
    return run


def streak(player: Player, today: date) -> int:
    """Days in a row. It still stands on a day whose puzzle is yet to be played."""
    days = set(player.attempts.exclude(score=None).values_list("puzzle", flat=True))
    last, count = today if today in days else today - DAY, 0
    while last - count * DAY in days:
        count += 1
    return count


def rank_of(attempt: Attempt) -> Rank:
    others = Attempt.objects.filter(puzzle=attempt.puzzle_id, score__isnull=False).exclude(pk=attempt.pk)
    others = others.filter(run__game__cut_ms=None)  # An outage ended the rest early.
    return Rank(
        **others.aggregate(others=Count("pk"), beaten=Count("pk", filter=Q(score__lt=attempt.score or 0)))
    )


def adopt(stand_in: Player, player: Player, **signal: Any) -> None:
    """On a day that both have played, the account's own attempt is the one that counts."""
    stand_in.attempts.filter(puzzle__in=player.attempts.values("puzzle")).delete()
    stand_in.attempts.update(player=player)
