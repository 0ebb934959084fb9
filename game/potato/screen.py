"""What a socket sends of a table. docs/protocol.md describes it."""

import json
from collections.abc import Callable, Mapping
from typing import Any

from engine.games import Screen
from engine.models import Game
from game import screen
from game.potato.adapter import Table
from game.rules import MAX_DIFFICULTY


class TableScreen(Screen):
    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.gallery = screen.gallery_of(game)

    async def prepare(self, table: Table) -> list[str]:
        return await screen.prepare_deal(self.gallery, table.state.moment)

    def is_ready(self, table: Table, seat: int | None, now_ms: int) -> bool:
        return "deal" not in self.rules.view(table, seat, now_ms) or self.gallery.is_ready(table.state.moment)

    def next_change_ms(self, table: Table, now_ms: int) -> int | None:
        state = table.state
        if not state.is_burning:
            return None
        return state.lands_ms if now_ms < state.lands_ms else state.explodes_ms

    def waiting_frame(self, table: Table, now_ms: int, extra: Mapping[str, Any]) -> str:
        seen = self._describe(table, None, now_ms, is_over=False)
        flags = {name: value for name, value in extra.items() if name not in ("status", "starts_in_ms")}
        return json.dumps(
            seen | flags | {"holder": None, "lands_in_ms": seen["lands_in_ms"] + extra["starts_in_ms"]}
        )

    async def frame(
        self, table: Table, seat: int | None, clock: Callable[[], int], extra: Mapping[str, Any]
    ) -> str | bytes:
        """Only the holder gets the deal."""
        state, is_over = table.state, extra["status"] == "over"
        seen = self._describe(table, None if is_over else seat, clock(), is_over=is_over)
        if is_over:
            seen["holder"] = None
        elif state.is_burning and seat is not None:
            level, attempt, shuffles = state.moment
            harder = (min(level + 1, table.terms.bank_size, MAX_DIFFICULTY), 0, 0)
            screen.render_ahead(self.gallery, [state.moment, harder, (level, attempt, shuffles + 1)])
        if "deal" in seen:
            return await screen.with_deal(lambda: seen, self.gallery, state.moment)
        return json.dumps(seen, ensure_ascii=False)

    def _describe(self, table: Table, seat: int | None, now_ms: int, *, is_over: bool) -> dict[str, Any]:
        found = None if table.state.found is None else self.gallery.order[table.state.found]
        credit = found and {
            "title": found.shown_title,
            "author": found.shown_author,
            "source_url": found.source_url,
        }
        return {"type": "state", **self.rules.view(table, seat, now_ms), "is_over": is_over, "found": credit}
