"""What a player is told about their run: always all of it, so a lost message costs nothing."""

import json
import struct
from typing import Any

from game import rules
from game.pictures import cards
from game.pictures.gallery import Gallery, Moment
from game.pictures.models import Picture


def describe(state: rules.RunState, gallery: Gallery, now_ms: int) -> dict[str, Any]:
    current = state.current
    return {
        "type": "state",
        "status": "over" if state.ending else "playing",
        "turn": state.turn,
        "lives": state.lives,
        "score": state.score,
        "level": current.difficulty,
        "attempt": current.attempt,
        "shuffles": current.shuffles,
        "wrong_drops": current.wrong_drops,
        "twin_chance": round(rules.twin_chance(current.difficulty), 4),
        "clock_s": current.clock_s,
        "remaining_ms": max(0, current.deadline_ms - rules.LAG_MS - now_ms),
        "locked_ms": max(0, state.locked_until_ms - now_ms),
        "next_shuffle_ms": max(0, state.next_shuffle_ms - now_ms),
        "boosts": state.terms.boosts - state.boosts_used,
        "hints": state.terms.hints - state.hints_used,
        "boosted": current.boosted,
        "hint": state.hint,
        "assisted": state.is_assisted,
        "find": _find(current.previous, gallery),
    }


def with_cards(snapshot: dict[str, Any], images: list[bytes]) -> bytes:
    """One binary frame: the length of the JSON, the JSON, then the images that it gives the sizes of."""
    header = json.dumps(snapshot | {"sizes": [len(image) for image in images]}, ensure_ascii=False).encode()
    return b"".join([struct.pack(">I", len(header)), header, *images])


def moment_of(state: rules.RunState) -> Moment:
    return state.current.difficulty, state.current.attempt, state.current.shuffles


def next_moments(state: rules.RunState) -> list[Moment]:
    """The deals that a shuffle, a find, a second shuffle or a time-out would bring."""
    difficulty, attempt, shuffles = moment_of(state)
    again = (difficulty, attempt + 1, 0)
    found = (difficulty + 1, 0, 0) if difficulty < state.terms.last_difficulty else again
    return [(difficulty, attempt, shuffles + 1), found, (difficulty, attempt, shuffles + 2), again]


def render_ahead(gallery: Gallery, moments: list[Moment]) -> None:
    if not (gallery.is_hotlinked or gallery.is_painted):
        cards.cache.prepare([card for moment in moments for card in gallery.cards(moment)])


def _find(previous: rules.Try | None, gallery: Gallery) -> dict[str, Any] | None:
    if previous is None or previous.found is None:
        return None
    points = previous.points
    return {
        "elapsed_ms": previous.elapsed_ms,
        "points": {
            "level": points.level,
            "speed": points.speed,
            "shuffles": points.shuffles,
            "total": points.total,
        },
        "credit": _credit(gallery.order[previous.found]),
    }


def _credit(picture: Picture) -> dict[str, str]:
    fields = ("title", "description", "author", "author_url", "source_url", "licence", "licence_url")
    return {field: getattr(picture, field) for field in fields}
