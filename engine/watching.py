"""The boards that spectators see: each log, as far back as it takes to be of no help to any player."""

from collections.abc import Sequence
from dataclasses import dataclass
from threading import Lock
from typing import Any
from uuid import UUID

from cachetools import TTLCache

from engine.models import Run
from engine.rules import CLOSE, QUIT, Fold, Move, SharedRules
from engine.runs import log


@dataclass(frozen=True)
class Glimpse:
    state: Any
    move: Move  # what was done about it


_followed: TTLCache[tuple[UUID, bytes], tuple[log.Log, Glimpse | None]] = TTLCache(2000, ttl=120)
_lock = Lock()


def horizon(folds: Sequence[log.Log]) -> int:
    """The progress of the slowest log that is still being played."""
    return min((fold.rules.progress(fold.state) or 0 for fold in folds if _goes_on(fold)), default=0)


def glimpse(run: Run, before: int) -> Glimpse | None:
    """The run's latest move on a board whose progress is less than `before`."""
    key, rules = (run.log_id, bytes(run.game.seed or b"")), run.game.game_type.rules
    with _lock:
        known = _followed.get(key)
    fold, latest = known or (Fold.of(rules, run.first_state()).lean(), None)
    for move in log.moves_of(run, skip=fold.length):
        state = fold.at(move.at_ms).state
        if (rules.progress(state) or 0) >= before:
            break
        fold, latest = fold.plus(move), latest if move.kind in (QUIT, CLOSE) else Glimpse(state, move)
    with _lock:
        _followed[key] = fold.lean(), latest
    return latest


def _goes_on(fold: log.Log) -> bool:
    return isinstance(fold.rules, SharedRules) or fold.standing.playing
