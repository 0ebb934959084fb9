"""Storing a ticked log, a chunk at a time, by the one process that holds its lease."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any
from uuid import UUID, uuid4

from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.utils import timezone

from core import prepared
from engine import contests
from engine.models import MILLISECOND, Game, Lease, LoggedMove, Run
from engine.outages import heartbeat
from engine.rules import AWAY, TICK, Move, TickedRules
from engine.runs import log

LEASE = timedelta(seconds=3)
COUNTDOWN = timedelta(seconds=3)
# Of game time. A game that is taken up sooner after its start needs no pause.
MAX_LATE_START_MS = 2000
# Of game time. A game that nobody has taken up for this long has lost all its players' connections.
PATIENCE_MS = 8000


@dataclass(frozen=True)
class Held:
    """What a holder last knew to be stored."""

    holder: UUID
    game: Game
    run_ids: Sequence[UUID]  # by seat
    length: int


def rules_of(game: Game) -> TickedRules[Any]:
    rules = game.game_type.rules
    assert isinstance(rules, TickedRules)
    return rules


def take(run: Run) -> tuple[Held, log.Log] | None:
    """Take the lease, unless another process has it or the game is over.

    If anyone was playing, the game stands still at its last chunk until after a countdown.
    """
    if is_leased(run.game_id, timezone.now()):
        return None
    stored, rules = log.read_cached(run), rules_of(run.game)
    run_ids = list(run.game.runs.order_by("seat").values_list("pk", flat=True))
    with transaction.atomic():
        game, now = _lock(run.game_id), timezone.now()
        stored = log.read(run, stored)
        if is_leased(game.pk, now) or _has_ended(game, stored):
            return None
        is_on_time = not stored.length and game.elapsed_ms(now) < MAX_LATE_START_MS
        if not is_on_time and any(
            rules.is_steered(stored.state, seat) or rules.is_away(stored.state, seat)
            for seat in range(len(run_ids))
        ):
            _pause(game, stored.at_ms, now)
        held = Held(uuid4(), game, run_ids, stored.length)
        Lease(game=game, holder=held.holder, until=now + LEASE).save()
    return held, stored


def store(held: Held, moves: Sequence[Move], at_ms: int, *, pause: bool, wake: bool) -> Held | None:
    """Append the moves and renew the lease. None if it is lost, or if someone else has written to the log.

    `at_ms` is how far the holder has ticked. An outage or a report pauses the game there, as `pause` does.
    With `wake`, the contest hears that a seat has stopped.
    """
    try:
        with transaction.atomic():
            game, now = _lock(held.game.pk), timezone.now()
            own = Lease.objects.filter(game=game, holder=held.holder)
            is_unheard = not own.filter(is_unheard=False).update(until=now + LEASE)
            if game.cut_ms is not None or (
                is_unheard and not own.update(until=now + LEASE, is_unheard=False)
            ):
                return None
            _insert(game, held.run_ids, held.length, moves)
            has_new_clock = (game.started_at, game.pauses) != (held.game.started_at, held.game.pauses)
            if pause or is_unheard or has_new_clock or heartbeat.has_stopped(now=now):
                _pause(game, at_ms, now)
            if wake:
                contests.wake(game.contest, at=now)
    except IntegrityError:
        return None
    return Held(held.holder, game, held.run_ids, held.length + len(moves))


def report_unheard(game_id: int) -> None:
    """Ask the holder for a pause. This goes through the database, since broadcasts are what has failed."""
    Lease.objects.filter(game=game_id).update(is_unheard=True)


def release(held: Held) -> None:
    Lease.objects.filter(game=held.game, holder=held.holder).delete()


def play_unattended(runs: Sequence[Run], until: datetime, *, now: datetime) -> None:
    """For a step: let the time pass in a game that no process holds, such as one of bots alone."""
    rules, game_id = rules_of(runs[0].game), runs[0].game_id
    if is_leased(game_id, now):
        return
    stored = log.read_cached(runs[0])
    with transaction.atomic():
        game = _lock(game_id)
        stored, until_ms = log.read(runs[0], stored), game.elapsed_ms(until)
        lost = [run.seat for run in runs if rules.is_steered(stored.state, run.seat)]
        is_due = until_ms - stored.at_ms >= (PATIENCE_MS if lost else rules.tick_ms)
        if is_due and not (is_leased(game_id, now) or _has_ended(game, stored)):
            Lease.objects.filter(game=game).delete()
            moves = [Move(AWAY, stored.at_ms, {}, seat) for seat in lost]
            passing = [Move(TICK, until_ms - until_ms % rules.tick_ms)]
            _insert(game, [run.pk for run in runs], stored.length, moves or passing)
            if lost:  # Their time to come back begins only now.
                _pause(game, stored.at_ms, now)


def _lock(game_id: int) -> Game:
    return _locked(game_id)[0]


@prepared.objects()
def _locked(game_id: int) -> QuerySet[Game]:
    return Game.objects.select_for_update(no_key=True).filter(pk=game_id)


def is_leased(game_id: int, now: datetime) -> bool:
    """A lease that ends too far ahead is from before the clock was set back."""
    return Lease.objects.filter(game=game_id, until__gt=now, until__lt=now + 2 * LEASE).exists()


def _has_ended(game: Game, stored: log.Log) -> bool:
    return stored.is_sealed or game.cut_ms is not None or rules_of(game).places(stored.state) is not None


def _pause(game: Game, at_ms: int, now: datetime) -> None:
    """A longer pause, which an outage has granted, is not cut short."""
    game.pause(at_ms, until=now + max(COUNTDOWN, game.paused_for_ms(now) * MILLISECOND))
    game.save(update_fields=["pauses"])


def _insert(game: Game, run_ids: Sequence[UUID], first: int, moves: Sequence[Move]) -> None:
    LoggedMove.objects.bulk_create(
        LoggedMove(
            run_id=None if move.seat is None else run_ids[move.seat],
            game_id=game.pk,
            number=number,
            kind=move.kind,
            at_ms=move.at_ms,
            args=move.args or None,
        )
        for number, move in enumerate(moves, first)
    )
