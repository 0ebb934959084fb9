"""What a record says of a run, besides its moves."""

from collections.abc import Sequence
from typing import Any

from engine.seeds import pick
from game.rules.dealing import deal
from game.rules.state import RunState, Try


def outcome(final: RunState) -> dict[str, Any]:
    """What follows from a player's moves."""
    assert final.ending is not None
    # The start of `bank_order`, which is all that the run has reached.
    order = pick(final.terms.seed, "bank", final.current.difficulty, final.terms.bank_size)
    return {
        "tries": [_try(each, final.terms.seed, order) for each in final.tries],
        "result": {
            "score": final.score,
            "level": final.current.difficulty,
            "lives_left": final.lives,
            "ending": final.ending.value,
            "ended_ms": final.at_ms,
        },
    }


def _try(each: Try, seed: bytes, order: Sequence[int]) -> dict[str, Any]:
    top, bottom = deal(seed, each.difficulty, each.attempt, each.shuffles)
    return {
        "level": each.difficulty,
        "clock_s": each.clock_s,
        "shuffles": each.shuffles,
        "top": top,
        "bottom": bottom,
        "wrong_drops": each.wrong_drops,
        "ended_ms": each.ended_ms,
        "picture": None if each.found is None else order[each.found],
        "points": each.points.total,
    }
