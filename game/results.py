"""What the pages of results and of spectators show of the picture game."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from django.core.paginator import Page, Paginator

from engine.models import Game
from engine.rules import Move
from game import rules
from game.screen import gallery_of

TRIES_PER_PAGE = 100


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


def watched_deal(game: Game, decks: tuple[list[int], list[int]], move: Move) -> dict[str, Any]:
    """Each deck's pictures, and whether the move joined it to its twin."""
    order, slots = gallery_of(game).order, (move.args.get("top"), move.args.get("bottom"))
    joined = {deck[slot] for deck, slot in zip(decks, slots, strict=True) if slot is not None}
    found = joined if len(joined) == 1 else set()
    return {
        "decks": [[(order[place], place in found) for place in deck] for deck in decks],
        "is_find": bool(found),
    }
