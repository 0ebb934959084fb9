"""Reading, extending and sealing logs. A run stands for its own log, or for the one that its game shares."""

from collections.abc import Sequence
from datetime import timedelta
from functools import reduce
from threading import Lock
from typing import Any, Protocol
from uuid import UUID
from weakref import WeakValueDictionary

from cachetools import TTLCache
from django.db import IntegrityError, transaction
from django.db.models import QuerySet

from core import live, prepared
from engine.models import LoggedMove, Run
from engine.rules import CLOSE, Fold, Move

# Steps stay this far behind, so that a move stamped just before a deadline reaches the disk first.
GRACE = timedelta(seconds=1)

Log = Fold[Any]


class Holder(Protocol):
    """Keeps a lean fold, of stored moves only."""

    log: Log


# This process's sockets and ticked games, so that a step beside them need not fold the same moves again.
holders: WeakValueDictionary[UUID, Holder] = WeakValueDictionary()
_folded: TTLCache[tuple[UUID, bytes, bool], Log] = TTLCache(10_000, ttl=120)
_folded_lock = Lock()


def moves_of(run: Run, *, skip: int = 0) -> list[Move]:
    stored = _of_game(run.game_id, skip) if run.game.game_type.is_shared else _of_run(run.pk, skip)
    return [Move(kind, at_ms, args or {}, *seat) for kind, at_ms, args, *seat in stored]


@prepared.rows
def _of_run(run_id: UUID, skip: int) -> QuerySet[LoggedMove, Any]:
    moves = LoggedMove.objects.filter(run=run_id, number__gte=skip).order_by("number")
    return moves.values_list("kind", "at_ms", "args")


@prepared.rows
def _of_game(game_id: int, skip: int) -> QuerySet[LoggedMove, Any]:
    moves = LoggedMove.objects.filter(game=game_id, number__gte=skip).order_by("number")
    return moves.values_list("kind", "at_ms", "args", "run__seat")


def read(run: Run, known: Log | None = None) -> Log:
    """Fold the stored log, going on from what the caller already has of it."""
    known = known or Fold.of(run.game.game_type.rules, run.first_state())
    return reduce(Fold.plus, moves_of(run, skip=known.length), known)


def read_cached(run: Run, *, lean: bool = False, at_least: int | None = None) -> Log:
    """For steps, which come back to the same runs: only the moves since the last visit are folded.

    A caller that has just counted the stored moves gives that as `at_least`, which may save the query.
    """
    # A shared ticked log's history is of no use, and a dear one's is kept anyway.
    lean = lean or run.game.game_type.is_ticked or run.game.game_type.rules.is_dear
    key = run.log_id, bytes(run.game.seed or b""), lean
    with _folded_lock:
        known = _folded.get(key)
    if lean and (holder := holders.get(run.log_id)) and (known is None or known.length < holder.log.length):
        known = holder.log
    if known and at_least is not None and known.length >= at_least:
        return known
    found = read(run, known).lean() if lean else read(run, known)

    def remember() -> None:
        with _folded_lock:
            _folded[key] = found

    # Not before the commit: a closing entry that is rolled back must not be remembered.
    transaction.on_commit(remember)
    return found


def owners_of(run: Run, move: Move) -> tuple[UUID | None, int | None]:
    """The run and the game of a move's row. `run` is that of whoever made the move."""
    if not run.game.game_type.is_shared:
        return run.pk, None
    return None if move.seat is None else run.pk, run.game_id


def append(run: Run, log: Log, moves: Sequence[Move]) -> Log | None:
    """Store the moves after `log`. Return None, and store nothing, if another writer was quicker."""
    after, rows = reduce(Fold.plus, moves, log), []
    for number, move in enumerate(moves, log.length):
        run_id, game_id = owners_of(run, move)
        fields = {"kind": move.kind, "at_ms": move.at_ms, "args": move.args or None}
        rows.append(LoggedMove(run_id=run_id, game_id=game_id, number=number, **fields))
    try:
        with transaction.atomic():
            LoggedMove.objects.bulk_create(rows)
    except IntegrityError:
        return None
    if after.is_sealed or run.game.game_type.is_shared:
        live.send_on_commit(run.group, news_of(log.length, moves))
    return after


def news_of(number: int, moves: Sequence[Move], sender: str = "") -> dict[str, Any]:
    """Tells a log's sockets of new moves, the first of which has this number."""
    written = [[str(move.kind), move.at_ms, dict(move.args), move.seat] for move in moves]
    return {"type": "log.moved", "number": number, "moves": written, "sender": sender}


def announce_clock(run: Run) -> None:
    """Tell the run's sockets, after the commit, that its game's start or pauses have changed."""
    live.send_on_commit(run.group, {"type": "clock.changed"})


def closing_move(log: Log, at_ms: int) -> Move:
    return Move(CLOSE, max(at_ms, log.at_ms))


def seal(run: Run, log: Log, closing: Move) -> Log | None:
    """Append the closing entry; None if a move overtook `log`. The caller holds the contest's lock."""
    if sealed := append(run, log, [closing]):
        writers = run.game.runs if run.game.game_type.is_shared else Run.objects.filter(pk=run.pk)
        writers.update(is_sealed=True)
        run.is_sealed = True
    return sealed
