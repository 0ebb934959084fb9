"""What the pages of results and of spectators show of the picture game."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from django.core.paginator import Page, Paginator

from engine.models import Game
from game import rules
from game.screen import gallery_of

TRIES_PER_PAGE = 100
MAX_FINDS = 8


def tries_with_pictures(game: Game, final: rules.RunState, page: str | None) -> Page[Any]:
    order = gallery_of(game).order
    tries = [(each, None if each.found is None else order[each.found]) for each in final.tries]
    return Paginator(tries, TRIES_PER_PAGE).get_page(page)


def by_level(finals: Sequence[rules.RunState], page: str | None) -> Page[Any]:
    """All players meet the same decks at the same level and attempt, so those make a row."""
    rows = defaultdict[tuple[int, int], list[rules.Try | None]](lambda: [None] * len(finals))
    for column, final in enumerate(finals):
        for each in final.tries:
            rows[each.difficulty, each.attempt][column] = each
    levels = [(level, tries) for (level, __), tries in sorted(rows.items())]
    return Paginator(levels, TRIES_PER_PAGE).get_page(page)


def latest_finds(game: Game, states: Sequence[rules.RunState]) -> list[dict[str, Any]]:
    """Only at levels that every player has left behind."""
    slowest = min((state.current.difficulty for state in states if state.ending is None), default=0)
    finds = [
        (each.difficulty, seat, each.found, each.elapsed_ms)
        for seat, state in enumerate(states)
        for each in state.tries
        if each.found is not None and each.difficulty < slowest
    ]
    order = gallery_of(game).order
    return [
        {"level": level, "seat": seat, "picture": order[found], "elapsed_ms": elapsed_ms}
        for level, seat, found, elapsed_ms in sorted(finds, reverse=True)[:MAX_FINDS]
    ]
