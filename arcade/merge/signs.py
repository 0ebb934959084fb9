"""Signs of inhuman play in 2048. Pure.

Speed and rhythm alone prove nothing: people mash keys, hold them down, and queue moves on a slow link.
But those moves are chosen before the newest tile is seen. So a strong sign needs moves that left no
time to look, and still made use of that tile.

A program that keeps a person's pace shows no sign. A fast one that judges grids unlike our bot shows only
in its score.
"""

from collections.abc import Iterable, Sequence
from math import log10
from statistics import fmean, median
from typing import NamedTuple

from arcade.merge.bot import promise
from arcade.merge.grid import DIRECTIONS, Grid, empty_cells, options, with_tile
from arcade.merge.rules import RULES, State
from engine.rules import Move, Sign, gettext_noop

NO_PERSON_MS = 150
FEW_PEOPLE_MS = 250
BEAT_MS = 15  # how far from the median a move may be, and still be on the beat
BEAT_SHARE = 0.8
# A player who does not see the newest tile reaches odds of 10 ** N in at most one play of 10 ** N.
MIN_LOG_ODDS = 6
BEST_MOVE_WEIGHT = 3
MAX_REPLIES = 600  # bounds the work
SPRINT_MS = 180_000
SPRINT_SCORE = 25_000  # a 2048 tile takes about 20,000
# By whether the sign is strong.
TOO_FAST = {
    True: gettext_noop(
        "%(count)d moves came within %(ms)d ms of a new tile, and took account of it. "
        "No person reacts so fast."
    ),
    False: gettext_noop(
        "%(count)d moves came within %(ms)d ms of a new tile, and took account of it. "
        "Hardly anyone reacts so fast."
    ),
}


class Reply(NamedTuple):
    """A move, and the grid on which it was made."""

    grid: Grid
    newest: int
    direction: str
    took_ms: int


def judge(first: State, moves: Iterable[Move]) -> list[Sign]:
    state, replies, early_score = first, [], 0
    for move in moves:
        if move.kind in DIRECTIONS and state.moves:
            replies.append(Reply(state.grid, state.newest, move.kind, move.at_ms - state.at_ms))
        state = RULES.apply(state, move)
        if move.at_ms <= SPRINT_MS:
            early_score = state.score
    signs = _too_fast(replies) or _too_steady(replies), _too_good(early_score)
    return [sign for sign in signs if sign]


def _too_fast(replies: Sequence[Reply]) -> Sign | None:
    for limit_ms, is_strong in ((NO_PERSON_MS, True), (FEW_PEOPLE_MS, False)):
        if _uses_new_tiles(fast := [reply for reply in replies if reply.took_ms < limit_ms]):
            return Sign(TOO_FAST[is_strong], is_strong, {"count": len(fast), "ms": limit_ms})
    return None


def _too_steady(replies: Sequence[Reply]) -> Sign | None:
    beat_ms = median([reply.took_ms for reply in replies] or [0])
    steady = [reply for reply in replies if abs(reply.took_ms - beat_ms) <= BEAT_MS]
    if len(steady) < BEAT_SHARE * len(replies) or not _uses_new_tiles(steady):
        return None
    text = gettext_noop(
        "%(count)d moves came %(ms).0f ± %(margin)d ms after a new tile, and took account of it. "
        "No person decides so evenly."
    )
    return Sign(text, is_strong=True, values={"count": len(steady), "ms": beat_ms, "margin": BEAT_MS})


def _too_good(early_score: int) -> Sign | None:
    if early_score < SPRINT_SCORE:
        return None
    text = gettext_noop(
        "%(score)d points in the first 3 minutes, which takes about seven good moves a second. "
        "Few people can do that."
    )
    return Sign(text, is_strong=False, values={"score": early_score})


def _uses_new_tiles(replies: Sequence[Reply]) -> bool:
    log_odds = 0.0
    for reply in replies[:MAX_REPLIES]:
        log_odds += log10(_odds(reply))
        if log_odds >= MIN_LOG_ODDS:
            return True
    return False


def _odds(reply: Reply) -> float:
    """How much better the move suits the cell where the tile fell than the others where it might have.

    For a move chosen blindly this averages exactly 1, whatever the player's strategy. Only cells that
    allow the same directions are compared, since a blocked key is dropped and the next one is played.
    """
    tile, before = reply.grid[reply.newest], with_tile(reply.grid, reply.newest, 0)
    allowed, weights = options(reply.grid).keys(), {}
    for cell in empty_cells(before):
        possible = options(with_tile(before, cell, tile))
        if possible.keys() == allowed:
            promises = {direction: promise(grid) for direction, (grid, _) in possible.items()}
            weights[cell] = BEST_MOVE_WEIGHT if promises[reply.direction] == max(promises.values()) else 1
    return weights[reply.newest] / fmean(weights.values())
