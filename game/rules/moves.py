"""What a move does to a run. A run's state is a fold of `apply` over its log."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import reduce

from engine.rules import IllegalMove
from game.rules.dealing import DECK_SIZE
from game.rules.state import LOCK_MS, SHUFFLE_GAP_MS, Ending, RunState, Terms, advance, begin


class MoveKind(StrEnum):
    DROP = "drop"
    SHUFFLE = "shuffle"
    BOOST = "boost"
    HINT = "hint"
    QUIT = "quit"
    CLOSE = "close"  # the server's own last entry, which seals the log


@dataclass(frozen=True, slots=True)
class Move:
    kind: MoveKind
    at_ms: int
    top: int | None = None  # the slots of a drop
    bottom: int | None = None


class Foul(StrEnum):
    OVER = "over"
    OUT_OF_ORDER = "out_of_order"
    LOCKED = "locked"
    TOO_SOON = "too_soon"
    NO_SUCH_SLOT = "no_such_slot"
    NO_POWER_UP = "no_power_up"
    ALREADY_USED = "already_used"


def replay(terms: Terms, moves: Iterable[Move]) -> RunState:
    return reduce(apply, moves, begin(terms))


def apply(state: RunState, move: Move) -> RunState:
    """The run after the time-outs that precede `move`, and the move itself."""
    if move.at_ms < state.at_ms:
        raise IllegalMove(Foul.OUT_OF_ORDER)
    state = advance(state, move.at_ms)
    if state.ending is not None:
        if move.kind is MoveKind.CLOSE:
            return state
        raise IllegalMove(Foul.OVER)
    state = state.next_turn(move.at_ms)
    match move.kind:
        case MoveKind.QUIT:
            return state.ended(Ending.QUIT)
        case MoveKind.CLOSE:
            return state.ended(Ending.CLOSED)
        case MoveKind.BOOST:
            return _boost(state)
        case MoveKind.HINT:
            return _hint(state)
        case _ if move.at_ms < state.locked_until_ms:
            raise IllegalMove(Foul.LOCKED)
        case MoveKind.SHUFFLE:
            return _shuffle(state)
        case MoveKind.DROP:
            return _drop(state, move.top, move.bottom)


def _boost(state: RunState) -> RunState:
    if state.boosts_used >= state.terms.boosts:
        raise IllegalMove(Foul.NO_POWER_UP)
    if state.current.boosted:
        raise IllegalMove(Foul.ALREADY_USED)
    return replace(state, current=replace(state.current, boosted=True), boosts_used=state.boosts_used + 1)


def _hint(state: RunState) -> RunState:
    if state.hints_used >= state.terms.hints:
        raise IllegalMove(Foul.NO_POWER_UP)
    if state.hint is not None:
        raise IllegalMove(Foul.ALREADY_USED)
    hinted = replace(state.current, hinted_shuffle=state.current.shuffles)
    return replace(state, current=hinted, hints_used=state.hints_used + 1)


def _shuffle(state: RunState) -> RunState:
    if state.at_ms < state.next_shuffle_ms:
        raise IllegalMove(Foul.TOO_SOON)
    shuffled = replace(state.current, shuffles=state.current.shuffles + 1)
    return replace(state, current=shuffled, next_shuffle_ms=state.at_ms + SHUFFLE_GAP_MS)


def _drop(state: RunState, top_slot: int | None, bottom_slot: int | None) -> RunState:
    if (
        top_slot is None
        or bottom_slot is None
        or not (0 <= top_slot < DECK_SIZE and 0 <= bottom_slot < DECK_SIZE)
    ):
        raise IllegalMove(Foul.NO_SUCH_SLOT)
    top, bottom = state.decks
    if top[top_slot] != bottom[bottom_slot]:
        missed = replace(state.current, wrong_drops=state.current.wrong_drops + 1)
        return replace(state, current=missed, locked_until_ms=state.at_ms + LOCK_MS)
    won = replace(state.current, ended_ms=state.at_ms, found=top[top_slot])
    harder = min(won.difficulty + 1, state.terms.last_difficulty)
    return replace(
        state, score=state.score + won.points.total, current=won.followed_by(state.terms, harder, state.at_ms)
    )
