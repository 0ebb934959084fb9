"""The arithmetic of High Score."""

from datetime import timedelta

from game.rules.state import LIVES_PER_TICKET


def tickets_opened(assigned: int, lives_left: int) -> int:
    """One at the start, and the next only when three more lives are needed."""
    lives_lost = assigned * LIVES_PER_TICKET - lives_left
    return min(assigned, lives_lost // LIVES_PER_TICKET + 1)


def standing_record(score: int, unbeaten: timedelta, *, safe_days: int, fall_percent: int) -> int:
    """The record less its fall for each whole day past the safe ones, rounded down each day."""
    for _ in range(unbeaten.days - safe_days):
        score = score * (100 - fall_percent) // 100
    return score
