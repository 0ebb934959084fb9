"""The sign of cheating that all action games share. Pure.

Inputs may come a few seconds late, for the sake of bad lines. So a changed browser could slow the game
in its hard moments, and make the time up in the easy ones. A line that stalls looks different: its delay
jumps, where slow motion lets it creep up, chunk after chunk.
"""

from collections.abc import Iterable
from itertools import groupby, pairwise

from engine.action.rules import CHUNK_MS, INPUTS
from engine.rules import Move, Sign, gettext_noop

MIN_CREEP_MS = 100  # by which a chunk takes longer than it should
MIN_CHUNKS = 5  # in a row
MIN_SPELLS = 3


def slow_motion(moves: Iterable[Move]) -> list[Sign]:
    times_ms = [move.at_ms for move in moves if move.kind == INPUTS]
    are_slow = (later - earlier >= CHUNK_MS + MIN_CREEP_MS for earlier, later in pairwise(times_ms))
    spells = sum(is_slow and len(list(chunks)) >= MIN_CHUNKS for is_slow, chunks in groupby(are_slow))
    if spells < MIN_SPELLS:
        return []
    text = gettext_noop(
        "The game ran in slow motion %(count)d times, and caught up in between. Few lines do that."
    )
    return [Sign(text, is_strong=False, values={"count": spells})]
