"""The rules of 2048. static/merge/rules.js has the same ones for the browser."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from random import Random
from typing import Any

from arcade.merge import bot
from arcade.merge.grid import CELLS, DIRECTIONS, Grid, empty_cells, options, shift, slide, with_tile
from engine.rules import CLOSE, QUIT, IllegalMove, Loadout, Move, Rules, Skill, Standing, Terms
from engine.seeds import draw

__all__ = ["RULES", "State", "slide"]

FIRST_TILES = 2
IDLE_MS = 600_000
BOT_MOVES_PER_LEVEL = 2


@dataclass(frozen=True, slots=True)
class State:
    seed: bytes = field(repr=False)
    grid: Grid = (0,) * CELLS
    dealt: int = 0  # how many new tiles have come
    newest: int = 0  # the cell of the last of them
    score: int = 0
    turn: int = 0
    at_ms: int = 0
    ending: str = ""

    @property
    def moves(self) -> int:
        return self.dealt - FIRST_TILES

    @property
    def best_tile(self) -> int:
        return max(self.grid)


class MergeRules(Rules[State]):
    play_ms = 180_000

    def begin(self, seed: bytes, terms: Terms, seats: Sequence[Loadout]) -> State:
        return _deal(_deal(State(seed)))

    def apply(self, state: State, move: Move) -> State:
        if move.at_ms < state.at_ms:
            raise IllegalMove("out_of_order")
        state = self.advance(state, move.at_ms)
        if move.kind == CLOSE:
            return state if state.ending else _end(state, "closed", move.at_ms)
        if state.ending:
            raise IllegalMove("over")
        if move.kind == QUIT:
            return _end(state, "quit", move.at_ms)
        if move.kind not in DIRECTIONS or move.args:
            raise IllegalMove("unknown_move")
        grid, points = shift(state.grid, move.kind)
        if grid == state.grid:
            raise IllegalMove("blocked")
        state = _deal(
            replace(state, grid=grid, score=state.score + points, turn=state.turn + 1, at_ms=move.at_ms)
        )
        return state if 0 in state.grid or options(state.grid) else replace(state, ending="stuck")

    def advance(self, state: State, to_ms: int) -> State:
        due_ms = self.next_deadline(state)
        return state if due_ms is None or to_ms < due_ms else _end(state, "idle", due_ms)

    def next_deadline(self, state: State) -> int | None:
        return None if state.ending else state.at_ms + IDLE_MS

    def standing(self, state: State, seat: int = 0) -> Standing:
        return Standing(state.score, 0, state.best_tile, state.turn, state.at_ms, state.ending)

    def view(self, state: State, seat: int | None, now_ms: int) -> dict[str, Any]:
        public = {"turn": state.turn, "score": state.score}
        # A grid would show the coming tiles to a rival who is some moves behind.
        return public if seat is None else {**public, "grid": list(state.grid)}

    def progress(self, state: State) -> int:
        return state.moves

    def bot_move(self, state: State, seat: int, skill: Skill, chance: Random) -> Move | None:
        if state.ending:
            return None
        style = bot.STYLES[skill.strength]
        at_ms = state.at_ms + bot.delay_ms(style, chance)
        if state.moves >= skill.last_level * BOT_MOVES_PER_LEVEL:
            return Move(QUIT, at_ms)
        return Move(bot.choose(state.grid, style, chance), at_ms)


def _deal(state: State) -> State:
    empty = empty_cells(state.grid)
    cell = empty[draw(state.seed, "cell", state.dealt, len(empty))]
    tile = 4 if draw(state.seed, "tile", state.dealt, 10) == 0 else 2
    return replace(state, grid=with_tile(state.grid, cell, tile), dealt=state.dealt + 1, newest=cell)


def _end(state: State, ending: str, at_ms: int) -> State:
    return replace(state, ending=ending, turn=state.turn + 1, at_ms=at_ms)


RULES = MergeRules()
