"""What Sprint and Snatch share: deals with one pair of twins, on the picture game's board."""

import asyncio
import json
from collections.abc import Callable, Mapping, Sequence
from typing import Annotated, Any, Literal

from pydantic import Field

from engine.games import Screen
from engine.messages import Input
from engine.models import Game, Run
from engine.rules import CLOSE, QUIT, Move, Terms
from game import base, results, screen
from game.cheats.detection import Act, Look
from game.pictures import editions
from game.pictures.gallery import Gallery, Moment
from game.pictures.models import Edition
from game.rules import DECK_SIZE, one_twin

Slot = Annotated[int, Field(ge=0, lt=DECK_SIZE)]


class Drop(Input):
    type: Literal["drop"]
    top: Slot
    bottom: Slot


class TwinScreen(Screen):
    """A state has a `pool`, and the number of its `deal`. A view has that number only if it gets the deal."""

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.gallery = Gallery(
            editions.edition_of(game.terms["edition"]), bytes(game.seed or b""), one_twin.deal
        )

    async def prepare(self, state: Any) -> list[str]:
        return await screen.prepare_deal(self.gallery, _moment(state))

    def is_ready(self, state: Any, seat: int | None, now_ms: int) -> bool:
        return "deal" not in self.rules.view(state, seat, now_ms) or self.gallery.is_ready(_moment(state))

    def waiting_frame(self, state: Any, now_ms: int, extra: Mapping[str, Any]) -> str:
        screen.render_ahead(self.gallery, [_moment(state, 1)])
        return super().waiting_frame(state, now_ms, extra)

    async def frame(
        self, state: Any, seat: int | None, clock: Callable[[], int], extra: Mapping[str, Any]
    ) -> str | bytes:
        def describe() -> dict[str, Any]:
            seen = {**extra, **self.rules.view(state, seat, clock())}
            # Only of a deal that is past.
            twin = one_twin.twin_of(state.seed, state.pool, state.deal - 1) if state.deal else None
            return seen | {"credit": None if twin is None else screen.credit_of(self.gallery.order[twin])}

        if extra["status"] == "over" or "deal" not in self.rules.view(state, seat, clock()):
            has_stopped = seat is not None and not self.rules.standing(state, seat).playing
            return json.dumps(describe() | ({"status": "over"} if has_stopped else {}), ensure_ascii=False)
        frame = await screen.with_deal(describe, self.gallery, _moment(state))
        ahead = [_moment(state, 1), _moment(state, 2)]
        asyncio.get_running_loop().call_soon(screen.render_ahead, self.gallery, ahead)
        return frame


class OneTwin(base.WithPictures):
    inputs = (Drop,)
    fouls = base.FOULS
    score_scale = 1
    has_finds = False
    min_pictures = one_twin.PICTURES_IN_A_DEAL

    @property
    def prefix(self) -> str:  # type: ignore[override]
        return f"{self.key}-"

    @property
    def part_folders(self) -> tuple[str, ...]:
        return self.folder, "game/twins"

    def terms(self, *, is_staked: bool) -> Terms:
        return self.terms_for(editions.hosted_edition(self.min_pictures))

    def terms_for(self, edition: Edition) -> Terms:
        return {"edition": edition.pk, "pool": min(edition.size, one_twin.POOL)}

    def screen(self, game: Game) -> TwinScreen:
        return TwinScreen(game)

    def record_terms(self, game: Game) -> dict[str, Any]:
        named = {"game": self.key, "rules_version": self.rules.version}
        return named | {"terms": {"pool": game.terms["pool"]}, "bank": base.bank_of(game)}

    def looks(self, run: Run, moves: Sequence[Move]) -> list[Look]:
        """The first drop of this seat on each deal."""
        state, looks = run.first_state(), dict[int, Look]()
        for move in moves:
            if move.kind not in (QUIT, CLOSE) and move.args and move.seat in (None, run.seat):
                act = Act.FIND if one_twin.is_find(state.seed, state.deal, move) else Act.WRONG
                looks.setdefault(state.deal, Look(act, move.at_ms - state.dealt_ms, state.deal + 1))
            state = self.rules.apply(state, move)
        return list(looks.values())

    def watched_context(self, game: Game, state: Any, move: Move) -> dict[str, Any]:
        return results.watched_deal(game, one_twin.deal(state.seed, state.pool, state.deal), move)

    def replay_context(self, game: Game, moves: Sequence[Sequence[Move]]) -> dict[str, Any]:
        shared = {"moves": [move.written() for move in moves[0]]} if self.is_shared else {}
        return shared | {"pictures": base.first_pictures(game, game.terms["pool"])}


def _moment(state: Any, ahead: int = 0) -> Moment:
    return state.pool, state.deal + ahead, 0
