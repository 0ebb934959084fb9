"""The parts of a record that its writer and its verifier share. Pure, so that `fif verify` needs no site."""

import hashlib
from collections.abc import Sequence
from typing import Any

import rfc8785

from game import rules

FORMAT = "find-it-first/record"
VERSION = 1  # unless a mode names a later one
KNOWN_VERSIONS = (1, 2)


def canonical(content: Any) -> str:
    return rfc8785.dumps(content).decode()


def sha256(content: Any) -> str:
    return hashlib.sha256(canonical(content).encode()).hexdigest()


def checksum(record: dict[str, Any]) -> str:
    return sha256({name: value for name, value in record.items() if name != "checksum"})


def move(made: rules.Move) -> dict[str, Any]:
    slots = {"top": made.top, "bottom": made.bottom} if made.kind is rules.MoveKind.DROP else {}
    return {"kind": made.kind.value, "at_ms": made.at_ms, **slots}


def outcome(final: rules.RunState) -> dict[str, Any]:
    """What follows from a player's moves."""
    assert final.ending is not None
    # The start of `bank_order`, which is all that the run has reached.
    order = rules.pick(final.terms.seed, "bank", final.current.difficulty, final.terms.bank_size)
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


def _try(each: rules.Try, seed: bytes, order: Sequence[int]) -> dict[str, Any]:
    top, bottom = rules.deal(seed, each.difficulty, each.attempt, each.shuffles)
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
