"""The rules of Snatch. static/snatch/rules.js has the same ones for the browser.

All seats write to one log, so of two finds the one that gets the log's next number takes the deal.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from random import Random
from typing import Any, TypeVar

from engine.rules import CLOSE, QUIT, IllegalMove, Loadout, Move, SharedRules, Skill, Standing, Terms
from game.rules import LOCK_MS, one_twin

T = TypeVar("T")

GOAL = 10
DEAL_MS = 20_000
LENGTH_MS = 180_000
PASS = "pass"  # the server's move, when a deal's time or the game's is up


@dataclass(frozen=True, slots=True)
class State:
    seed: bytes = field(repr=False)
    pool: int
    scores: tuple[int, ...]
    locked_until_ms: tuple[int, ...]
    quitters: frozenset[int] = frozenset()
    deal: int = 0
    dealt_ms: int = 0
    taker: int | None = None  # of the deal before
    at_ms: int = 0
    ending: str = ""

    @property
    def passes_ms(self) -> int:
        return min(self.dealt_ms + DEAL_MS, LENGTH_MS)


class SnatchRules(SharedRules[State]):
    takes_quit = True

    def begin(self, seed: bytes, terms: Terms, seats: Sequence[Loadout]) -> State:
        return State(seed, one_twin.pool_of(terms), (0,) * len(seats), (0,) * len(seats))

    def apply(self, state: State, move: Move) -> State:
        if move.at_ms < state.at_ms:
            raise IllegalMove("out_of_order")
        if move.kind == CLOSE:
            return state if state.ending else replace(state, ending="closed", at_ms=move.at_ms)
        if state.ending:
            raise IllegalMove("over")
        if move == self.server_move(state):
            return _next_deal(
                replace(state, at_ms=move.at_ms, ending="time" * (move.at_ms == LENGTH_MS)), None
            )
        seat = move.seat
        if seat is None or seat not in range(len(state.scores)) or seat in state.quitters:
            raise IllegalMove("not_playing")
        if move.kind == QUIT:
            quitters = state.quitters | {seat}
            ending = "alone" * (len(quitters) >= len(state.scores) - 1)
            return replace(state, quitters=quitters, ending=ending, at_ms=min(move.at_ms, state.passes_ms))
        return _drop(replace(state, at_ms=move.at_ms), seat, move)

    def server_move(self, state: State) -> Move | None:
        return None if state.ending else Move(PASS, state.passes_ms)

    def places(self, state: State) -> list[int] | None:
        """Whoever quit comes after all who stayed."""
        if state.ending in ("", "closed"):
            return None
        merits = [(seat not in state.quitters, score) for seat, score in enumerate(state.scores)]
        return [1 + sum(other > own for other in merits) for own in merits]

    def standing(self, state: State, seat: int = 0) -> Standing:
        """Its turn is the deal, so a rival's wrong drop does not make one's own move stale."""
        ending = "quit" if seat in state.quitters else state.ending
        return Standing(state.scores[seat], 0, state.deal, state.deal, state.at_ms, ending)

    def view(self, state: State, seat: int | None, now_ms: int) -> dict[str, Any]:
        past = state.deal and {"seat": state.taker, "slots": one_twin.twin_slots(state.seed, state.deal - 1)}
        seen = {
            "turn": state.deal,
            "scores": state.scores,
            "quitters": sorted(state.quitters),
            "taken": past or None,
            "remaining_ms": max(0, state.passes_ms - now_ms),
        }
        if seat is None:
            return seen
        seen |= {"seat": seat, "score": state.scores[seat]}
        seen["locked_ms"] = max(0, state.locked_until_ms[seat] - now_ms)
        return seen | ({"deal": state.deal} if self.standing(state, seat).playing else {})

    def progress(self, state: State) -> int:
        return state.deal

    def bot_move(self, state: State, seat: int, skill: Skill, chance: Random) -> Move | None:
        """Its plan follows from the deal, so that it does not change when a rival drops wrongly."""
        if not self.standing(state, seat).playing:
            return None
        from_ms = max(state.dealt_ms, state.locked_until_ms[seat])
        own = Random(state.seed + f"{seat}:{from_ms}".encode())
        looked_ms, slots = one_twin.bot_drop(state.seed, state.deal, skill.strength, own)
        return Move("drop", max(state.at_ms, from_ms + looked_ms), slots, seat)


def _drop(state: State, seat: int, move: Move) -> State:
    if move.at_ms >= state.passes_ms:
        raise IllegalMove("out_of_turn")
    if move.at_ms < state.locked_until_ms[seat]:
        raise IllegalMove("locked")
    if not one_twin.is_find(state.seed, state.deal, move):
        return replace(state, locked_until_ms=_with(state.locked_until_ms, seat, move.at_ms + LOCK_MS))
    score = state.scores[seat] + 1
    return _next_deal(
        replace(state, scores=_with(state.scores, seat, score), ending="goal" * (score == GOAL)), seat
    )


def _next_deal(state: State, taker: int | None) -> State:
    return replace(state, deal=state.deal + 1, dealt_ms=state.at_ms, taker=taker)


def _with(values: tuple[T, ...], index: int, value: T) -> tuple[T, ...]:
    return (*values[:index], value, *values[index + 1 :])


RULES = SnatchRules()
