"""What a socket sends of the picture game: the state, with the pictures of its deal."""

import asyncio
import json
import struct
from collections.abc import Callable, Mapping
from typing import Any

from pydantic_core import to_json

from engine.games import Screen
from engine.models import Game, Mode
from game import rules
from game.pictures import cards
from game.pictures.editions import edition_of
from game.pictures.gallery import Gallery, Moment
from game.pictures.models import Picture


class PictureScreen(Screen):
    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.gallery = gallery_of(game)
        # Hotlinked photos come from far away, and in Solo nothing is at stake.
        self.shows_coming_photos = game.mode == Mode.SOLO

    async def prepare(self, state: rules.RunState) -> list[str]:
        return await prepare_deal(self.gallery, moment_of(state))

    def is_ready(self, state: rules.RunState, seat: int | None, now_ms: int) -> bool:
        return state.ending is not None or self.gallery.is_ready(moment_of(state))

    def waiting_frame(self, state: rules.RunState, now_ms: int, extra: Mapping[str, Any]) -> str:
        render_ahead(self.gallery, next_moments(rules.advance(state, now_ms)))
        return super().waiting_frame(state, now_ms, extra)

    async def frame(
        self, state: rules.RunState, seat: int | None, clock: Callable[[], int], extra: Mapping[str, Any]
    ) -> str | bytes:
        def describe() -> dict[str, Any]:
            find = _find(state.current.previous, self.gallery)
            return {**extra, **self.rules.view(state, seat, clock()), "find": find, **links}

        links = {}
        if extra["status"] == "over":
            return json.dumps(describe(), ensure_ascii=False)
        if self.gallery.is_hotlinked and self.shows_coming_photos:
            links["coming"] = sorted(
                {each.hotlink for moment in next_moments(state) for each in self.gallery.dealt(moment)}
            )
        frame = await with_deal(describe, self.gallery, moment_of(state))
        if not self.gallery.is_painted:
            # Once this frame has gone out.
            asyncio.get_running_loop().call_soon(render_ahead, self.gallery, next_moments(state))
        return frame


def gallery_of(game: Game) -> Gallery:
    return Gallery(edition_of(game.terms["edition"]), bytes(game.seed or b""))


async def prepare_deal(gallery: Gallery, moment: Moment) -> list[str]:
    """Render a hosted deal, so that it can be sent the instant it is due.

    For hotlinked photos, return the links that the browser has to load instead. They are the whole first
    level in sorted order, which says nothing about any deal.
    """
    if gallery.is_hotlinked:
        return sorted(gallery.order[place].hotlink for place in range(min(moment[0], rules.FIRST_DIFFICULTY)))
    await cards.cache.fetch(gallery.cards(moment))
    return []


async def with_deal(describe: Callable[[], dict[str, Any]], gallery: Gallery, moment: Moment) -> str | bytes:
    """Hosted pictures make one binary frame: the length of the JSON, the JSON, then the images.

    The state is described once the pictures are there, so that its times count from the sending.
    """
    if gallery.is_hotlinked:
        links = [picture.hotlink for picture in gallery.dealt(moment)]
        return json.dumps(describe() | {"links": links}, ensure_ascii=False)
    images = await cards.cache.fetch(gallery.cards(moment))
    header = to_json(describe() | {"sizes": [len(image) for image in images]})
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
        "credit": credit_of(gallery.order[previous.found]),
    }


def credit_of(picture: Picture) -> dict[str, str]:
    fields = ("author_url", "source_url", "licence", "licence_url")
    texts = {
        "title": picture.shown_title,
        "description": picture.shown_description,
        "author": picture.shown_author,
    }
    return texts | {field: getattr(picture, field) for field in fields}
