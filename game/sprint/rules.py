"""The rules of Sprint. static/sprint/rules.js has the same ones for the browser."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from random import Random
from typing import Any, NamedTuple

from engine.rules import CLOSE, QUIT, IllegalMove, Loadout, Move, Rules, Skill, Standing, Terms
from game.rules import LOCK_MS, one_twin

LENGTH_MS = 60_000
QUICK_MS = 4000
POINTS = 100
MAX_MULTIPLIER = 5


class Find(NamedTuple):
    took_ms: int
    multiplier: int
    points: int
    wrong_drops: int

    @property
    def is_quick(self) -> bool:
        return self.took_ms < QUICK_MS and not self.wrong_drops


@dataclass(frozen=True, slots=True)
class State:
    seed: bytes = field(repr=False)
    pool: int
    finds: tuple[Find, ...] = ()
    dealt_ms: int = 0
    wrong_drops: int = 0  # on this deal
    streak: int = 0  # of quick finds
    locked_until_ms: int = 0
    score: int = 0
    turn: int = 0
    at_ms: int = 0
    ending: str = ""

    @property
    def deal(self) -> int:
        return len(self.finds)

    @property
    def multiplier(self) -> int:
        """What the next find gets, if it is quick."""
        return min(1 + self.streak, MAX_MULTIPLIER)


class SprintRules(Rules[State]):
    play_ms = LENGTH_MS

    def begin(self, seed: bytes, terms: Terms, seats: Sequence[Loadout]) -> State:
        return State(seed, one_twin.pool_of(terms))

    def apply(self, state: State, move: Move) -> State:
        if move.at_ms < state.at_ms:
            raise IllegalMove("out_of_order")
        state = self.advance(state, move.at_ms)
        if move.kind == CLOSE and state.ending:
            return state
        if state.ending:
            raise IllegalMove("over")
        state = replace(state, turn=state.turn + 1, at_ms=move.at_ms)
        if move.kind in (QUIT, CLOSE):
            return replace(state, ending="quit" if move.kind == QUIT else "closed")
        if move.at_ms < state.locked_until_ms:
            raise IllegalMove("locked")
        if not one_twin.is_find(state.seed, state.deal, move):
            return replace(
                state, wrong_drops=state.wrong_drops + 1, streak=0, locked_until_ms=move.at_ms + LOCK_MS
            )
        return _found(state)

    def advance(self, state: State, to_ms: int) -> State:
        if state.ending or to_ms < LENGTH_MS:
            return state
        return replace(state, ending="time", turn=state.turn + 1, at_ms=LENGTH_MS)

    def next_deadline(self, state: State) -> int | None:
        return None if state.ending else LENGTH_MS

    def standing(self, state: State, seat: int = 0) -> Standing:
        return Standing(state.score, 0, state.deal, state.turn, state.at_ms, state.ending)

    def view(self, state: State, seat: int | None, now_ms: int) -> dict[str, Any]:
        seen = {
            "turn": state.turn,
            "score": state.score,
            "finds": state.deal,
            "last_find": state.finds[-1]._asdict() if state.finds else None,
            "multiplier": state.multiplier,
            "quick_ms": 0 if state.wrong_drops else max(0, state.dealt_ms + QUICK_MS - now_ms),
            "remaining_ms": max(0, LENGTH_MS - now_ms),
            "locked_ms": max(0, state.locked_until_ms - now_ms),
            "wrong_drops": state.wrong_drops,
        }
        return seen if seat is None or state.ending else seen | {"deal": state.deal}

    def progress(self, state: State) -> int:
        return state.deal

    def bot_move(self, state: State, seat: int, skill: Skill, chance: Random) -> Move | None:
        looked_ms, slots = one_twin.bot_drop(state.seed, state.deal, skill.strength, chance)
        at_ms = max(state.at_ms + looked_ms, state.locked_until_ms)
        return Move(QUIT, at_ms) if state.deal >= skill.last_level else Move("drop", at_ms, slots)


def _found(state: State) -> State:
    """A quick find also gets a point for each tenth of a second that it had to spare."""
    find = Find(state.at_ms - state.dealt_ms, 1, POINTS, state.wrong_drops)
    if find.is_quick:
        points = (POINTS + (QUICK_MS - find.took_ms) // 100) * state.multiplier
        find = Find(find.took_ms, state.multiplier, points, 0)
    return replace(
        state,
        finds=(*state.finds, find),
        dealt_ms=state.at_ms,
        wrong_drops=0,
        streak=state.streak + 1 if find.is_quick else 0,
        score=state.score + find.points,
    )


RULES = SprintRules()
