"""Reading and sealing a run's log of moves."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from functools import reduce
from threading import Lock
from typing import Protocol
from uuid import UUID
from weakref import WeakValueDictionary

from cachetools import TTLCache
from django.db import IntegrityError, transaction

from game import rules
from game.progress import powerups
from game.rules.dealing import MIN_CLOCK_S
from game.runs.models import LoggedMove, Result, Run

# Timers stay this far behind, so that a move stamped just before a deadline reaches the disk first.
GRACE = timedelta(seconds=1)


@dataclass(frozen=True)
class Log:
    """A log, folded. Time-outs since its last move are not in `state` yet."""

    state: rules.RunState
    length: int = 0

    def plus(self, move: rules.Move) -> "Log":
        return Log(rules.apply(self.state, move), self.length + 1)

    def lean(self) -> "Log":
        """Without the tries before the last one, which would pile up for as long as the run is in memory."""
        current = self.state.current
        if current.previous is None or current.previous.previous is None:
            return self
        current = replace(current, previous=replace(current.previous, previous=None))
        return Log(replace(self.state, current=current), self.length)

    def row_for(self, run_id: UUID, move: rules.Move) -> LoggedMove:
        return LoggedMove(
            run_id=run_id,
            number=self.length,
            kind=move.kind,
            at_ms=move.at_ms,
            top=move.top,
            bottom=move.bottom,
        )


class Holder(Protocol):
    """Keeps a lean log, of stored moves only."""

    log: Log


# This process's sockets, so that a timer beside them need not fold the same moves again.
holders: WeakValueDictionary[UUID, Holder] = WeakValueDictionary()
_folded: TTLCache[tuple[UUID, rules.Terms, bool], Log] = TTLCache(10_000, ttl=120)
_folded_lock = Lock()


def moves_of(run: Run, *, skip: int = 0) -> list[rules.Move]:
    rows = run.moves.filter(number__gte=skip).order_by("number").values_list("kind", "at_ms", "top", "bottom")
    return [rules.Move(rules.MoveKind(kind), at_ms, top, bottom) for kind, at_ms, top, bottom in rows]


def read(run: Run, known: Log | None = None) -> Log:
    """Fold the stored log, going on from what the caller already has of it."""
    known = known or Log(rules.begin(run.terms))
    return reduce(Log.plus, moves_of(run, skip=known.length), known)


def read_cached(run: Run, *, lean: bool = False, at_least: int | None = None) -> Log:
    """For timers, which come back to the same runs: only the moves since the last visit are folded.

    A caller that has just counted the stored moves gives that as `at_least`, which may save the query.
    """
    key = run.pk, run.terms, lean
    with _folded_lock:
        known = _folded.get(key)
    if lean and (holder := holders.get(run.pk)) and (known is None or known.length < holder.log.length):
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


def append(rows: list[LoggedMove]) -> bool:
    """Store all of the rows, or none if another writer has taken one of their numbers."""
    try:
        with transaction.atomic():
            LoggedMove.objects.bulk_create(rows)
    except IntegrityError:
        return False
    return True


def lock(run_id: UUID) -> Run:
    """The run. Its game is read afterwards, and so is no older than the lock."""
    # Not a full row lock: that would deadlock with the foreign key check of a move being committed.
    return Run.objects.select_for_update(no_key=True).get(pk=run_id)


def next_look(run: Run, state: rules.RunState, now_ms: int) -> datetime:
    """The earliest that a life can be lost: a find may bring a shorter clock than the present one."""
    return run.game.instant(min(state.current.deadline_ms, now_ms + 1000 * MIN_CLOCK_S))


def seal_if_over(run: Run, *, now: datetime, abandon: bool = False) -> rules.RunState | None:
    """Seal a started run and return its final state; or, if it goes on, note when to look again.

    The caller holds the run's lock.
    """
    now_ms = run.game.elapsed_ms(now)
    while True:
        stored = read_cached(run)
        state = rules.advance(stored.state, now_ms)
        if state.ending is None and not abandon:
            run.due_at = next_look(run, state, now_ms)
            run.save(update_fields=["due_at"])
            return None
        if final := seal(run, stored, now=now):
            return final


def closing_move(run: Run, log: Log, *, now: datetime) -> rules.Move:
    return rules.Move(rules.MoveKind.CLOSE, max(run.game.elapsed_ms(now), log.state.at_ms))


def seal(run: Run, log: Log, *, now: datetime) -> rules.RunState | None:
    """Append the closing entry and return the final state; None if `log` was overtaken by a move.

    The caller holds the run's lock.
    """
    closing = closing_move(run, log, now=now)
    if not append([log.row_for(run.pk, closing)]):
        return None
    run.due_at = None
    run.save(update_fields=["due_at"])
    return log.plus(closing).state


def record_result(
    run: Run,
    final: rules.RunState,
    *,
    ranked: bool,
    place: int | None = None,
    rating: int | None = None,
    signs: Sequence[tuple[str, bool]] | None = None,
) -> Result:
    result = result_of(run, final, ranked=ranked)
    result.place, result.rating, result.signs = place, rating, signs
    result.save(force_insert=True)
    powerups.settle(run, final)
    return result


def result_of(run: Run, final: rules.RunState, *, ranked: bool) -> Result:
    assert final.ending is not None
    find_times_ms = [each.elapsed_ms or 0 for each in final.tries if each.found is not None]
    return Result(
        run=run,
        mode=run.game.mode,
        player_id=run.player_id,
        ranked=ranked and not final.is_assisted,
        ending=final.ending,
        score=final.score,
        level=final.current.difficulty,
        finds=len(find_times_ms),
        fastest_find_ms=min(find_times_ms, default=None),
        lives_left=final.lives,
        ended_at=run.game.instant(final.at_ms),
    )
