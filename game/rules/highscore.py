"""The arithmetic of High Score."""

from datetime import timedelta

from game.rules.state import LIVES_PER_TICKET, RunState, advance


def tickets_opened(assigned: int, lives_left: int) -> int:
    """One at the start, and the next only when three more lives are needed."""
    lives_lost = assigned * LIVES_PER_TICKET - lives_left
    return min(assigned, lives_lost // LIVES_PER_TICKET + 1)


def idle_end_ms(state: RunState) -> int | None:
    """When a run is closed if no move follows `state`, which is the one after its latest move.

    That is the last millisecond of the first ticket that passes without a move, unless it is the last ticket.
    """
    lost = state.terms.lives - state.lives
    tickets_with_a_move = lost // LIVES_PER_TICKET + 1 if state.turn else 0
    kept_lives = state.terms.lives - LIVES_PER_TICKET * (tickets_with_a_move + 1)
    if state.ending is not None or kept_lives <= 0:
        return None
    while state.lives > kept_lives + 1:
        state = advance(state, state.current.deadline_ms)
    return state.current.deadline_ms - 1


def standing_record(score: int, unbeaten: timedelta, *, safe_days: int, fall_percent: int) -> int:
    """The record less its fall for each whole day past the safe ones, rounded down each day."""
    for _ in range(unbeaten.days - safe_days):
        score = score * (100 - fall_percent) // 100
    return score
