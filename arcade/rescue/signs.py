"""Signs of inhuman play in Pin Rescue. Pure.

Quick fingers prove nothing, and neither does one lucky guess. So only towers past the easy ones count,
cleared at the first try, which pulling blindly seldom does, and the time includes the look at the tower.

A program that keeps a person's uneven pace shows no sign.
"""

from collections.abc import Iterable, Sequence
from statistics import median
from typing import NamedTuple

from arcade.rescue.rules import PULL, RULES, State
from arcade.rescue.tower import WON
from engine.rules import Move, Sign, gettext_noop

LAST_EASY_LEVEL = 5
BEAT_MS = 30  # how far from the median a first pull may be, and still be on the beat
BEAT_SHARE = 0.8
MIN_BEATS = 10


class Pace(NamedTuple):
    look_ms: int
    pull_ms: int
    min_clears: int
    is_strong: bool


PACES = (Pace(400, 130, 5, is_strong=True), Pace(650, 170, 8, is_strong=False))
# By whether the sign is strong.
TOO_FAST = {
    True: gettext_noop(
        "%(count)d towers were cleared at the first try within %(look)d ms and %(pull)d ms a pin. "
        "No person solves them so fast."
    ),
    False: gettext_noop(
        "%(count)d towers were cleared at the first try within %(look)d ms and %(pull)d ms a pin. "
        "Hardly anyone solves them so fast."
    ),
}


class Clear(NamedTuple):
    """Its times count from when the tower was shown."""

    first_pull_ms: int
    took_ms: int
    pulls: int


def judge(first: State, moves: Iterable[Move]) -> list[Sign]:
    clears = _clears(first, moves)
    sign = _too_fast(clears) or _too_steady(clears)
    return [sign] if sign else []


def _clears(state: State, moves: Iterable[Move]) -> list[Clear]:
    clears, first_pull_ms = [], 0
    for move in moves:
        state = RULES.apply(state, move)
        if move.kind != PULL or state.is_retry or state.level <= LAST_EASY_LEVEL:
            continue
        if len(state.pulled) == 1:
            first_pull_ms = move.at_ms - state.opened_ms
        if state.outcome == WON:
            clears.append(Clear(first_pull_ms, move.at_ms - state.opened_ms, len(state.pulled)))
    return clears


def _too_fast(clears: Sequence[Clear]) -> Sign | None:
    for look_ms, pull_ms, min_clears, is_strong in PACES:
        count = sum(clear.took_ms < look_ms + pull_ms * clear.pulls for clear in clears)
        if count >= min_clears:
            return Sign(TOO_FAST[is_strong], is_strong, {"count": count, "look": look_ms, "pull": pull_ms})
    return None


def _too_steady(clears: Sequence[Clear]) -> Sign | None:
    beat_ms = median([clear.first_pull_ms for clear in clears] or [0])
    count = sum(abs(clear.first_pull_ms - beat_ms) <= BEAT_MS for clear in clears)
    if count < max(MIN_BEATS, BEAT_SHARE * len(clears)):
        return None
    text = gettext_noop(
        "In %(count)d towers that were cleared at the first try, the first pull came after "
        "%(ms).0f ± %(margin)d ms. No person thinks so evenly."
    )
    return Sign(text, is_strong=True, values={"count": count, "ms": beat_ms, "margin": BEAT_MS})
