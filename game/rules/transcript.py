"""What a record says of a run, besides its moves."""

from collections.abc import Sequence
from typing import Any

from game.rules.dealing import bank_order, deal
from game.rules.state import RunState, Try


def outcome(final: RunState) -> dict[str, Any]:
    """What follows from a player's moves."""
    assert final.ending is not None
    terms = final.terms
    order = bank_order(terms.seed, terms.bank_size, terms.tiers, final.current.difficulty)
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
