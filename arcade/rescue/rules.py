"""The rules of Pin Rescue. static/rescue/rules.js has the same ones for the browser."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from random import Random
from typing import Any

from arcade.rescue import bot
from arcade.rescue.levels import build
from arcade.rescue.tower import WON, Tower, pull
from engine.rules import CLOSE, QUIT, IllegalMove, Loadout, Move, Rules, Skill, Standing, Terms

PULL = "pull"
HEARTS = 3
LAST_LEVEL = 40
# After each attempt, for its animation. The next tower is not shown sooner, so no device gains time.
PAUSE_MS = 2200
# Other games' levels are shorter, so a bot's `last_level` counts for this much less here.
BOT_LEVEL_SCALE = 8


def time_limit_ms(level: int) -> int:
    return max(20_000, 61_000 - 1500 * level)


def base_points(level: int) -> int:
    """For clearing a level. As much again is the bonus, which shrinks to nothing with the time left."""
    return 80 + 20 * level


@dataclass(frozen=True, slots=True)
class State:
    seed: bytes = field(repr=False)
    first: Tower  # as the level begins
    tower: Tower
    level: int = 1
    hearts: int = HEARTS
    pulled: tuple[int, ...] = ()
    opened_ms: int = 0  # when this attempt began
    is_retry: bool = False  # which earns no bonus
    outcome: str = ""  # of this attempt, during the pause after it
    gain: int = 0  # what it scored
    score: int = 0
    turn: int = 0
    at_ms: int = 0
    ending: str = ""

    @property
    def cleared(self) -> int:
        return self.level - (self.outcome != WON)


class RescueRules(Rules[State]):
    def begin(self, seed: bytes, terms: Terms, seats: Sequence[Loadout]) -> State:
        tower = build(seed, 1)
        return State(seed, tower, tower)

    def apply(self, state: State, move: Move) -> State:
        if move.at_ms < state.at_ms:
            raise IllegalMove("out_of_order")
        state = self.advance(state, move.at_ms)
        if move.kind == CLOSE:
            return state if state.ending else _changed(state, move.at_ms, ending="closed")
        if state.ending:
            raise IllegalMove("over")
        if move.kind == QUIT:
            return _changed(state, move.at_ms, ending="quit")
        if move.kind != PULL or list(move.args) != ["pin"]:
            raise IllegalMove("unknown_move")
        if state.outcome:
            raise IllegalMove("too_soon")
        if move.args["pin"] not in state.tower.pins:
            raise IllegalMove("no_pin")
        return _pull(state, move.args["pin"], move.at_ms)

    def advance(self, state: State, to_ms: int) -> State:
        while (due_ms := self.next_deadline(state)) is not None and due_ms <= to_ms:
            state = _go_on(state, due_ms) if state.outcome else _lose(state, due_ms, "late")
        return state

    def next_deadline(self, state: State) -> int | None:
        if state.ending:
            return None
        return state.at_ms + PAUSE_MS if state.outcome else state.opened_ms + time_limit_ms(state.level)

    def standing(self, state: State, seat: int = 0) -> Standing:
        return Standing(state.score, 0, state.level, state.turn, state.at_ms, state.ending)

    def view(self, state: State, seat: int | None, now_ms: int) -> dict[str, Any]:
        public = {"turn": state.turn, "score": state.score, "level": state.level, "hearts": state.hearts}
        if seat is None:
            return public
        first = state.first
        return {
            **public,
            "first": {"things": list(first.things), "pins": sorted(first.pins), "gaps": sorted(first.gaps)},
            "pulled": list(state.pulled),
            "is_retry": state.is_retry,
            "outcome": state.outcome,
            "gain": state.gain,
            "spent_ms": (state.at_ms if state.outcome or state.ending else now_ms) - state.opened_ms,
        }

    def progress(self, state: State) -> int:
        return state.level

    def bot_move(self, state: State, seat: int, skill: Skill, chance: Random) -> Move | None:
        if state.ending:
            return None
        if state.outcome:
            # This comes after the deadline, so the engine lets the pause run out and asks again.
            return self.bot_move(self.advance(state, state.at_ms + PAUSE_MS), seat, skill, chance)
        style = bot.STYLES[skill.strength]
        at_ms = state.at_ms + bot.delay_ms(state.tower, style, chance, is_first=not state.pulled)
        if state.score and state.level * BOT_LEVEL_SCALE > skill.last_level:
            return Move(QUIT, at_ms)
        return Move(PULL, at_ms, {"pin": bot.choose(state.tower, state.level, style, chance)})


def _pull(state: State, pin: int, at_ms: int) -> State:
    tower, outcome = pull(state.tower, pin)
    state = replace(state, tower=tower, pulled=(*state.pulled, pin))
    if outcome != WON:
        return _lose(state, at_ms, outcome) if outcome else _changed(state, at_ms)
    base, limit_ms = base_points(state.level), time_limit_ms(state.level)
    gain = base + (0 if state.is_retry else base * (state.opened_ms + limit_ms - at_ms) // limit_ms)
    return _changed(state, at_ms, outcome=WON, gain=gain, score=state.score + gain)


def _lose(state: State, at_ms: int, outcome: str) -> State:
    return _changed(state, at_ms, outcome=outcome, hearts=state.hearts - 1)


def _go_on(state: State, at_ms: int) -> State:
    """After the pause: the end, the next level, or the same one again."""
    if not state.hearts:
        return _changed(state, at_ms, ending="beaten")
    if state.cleared == LAST_LEVEL:
        return _changed(state, at_ms, ending="finished")
    is_retry, level = state.outcome != WON, state.cleared + 1
    first = state.first if is_retry else build(state.seed, level)
    state = replace(state, first=first, tower=first, level=level, is_retry=is_retry)
    return _changed(state, at_ms, pulled=(), opened_ms=at_ms, outcome="", gain=0)


def _changed(state: State, at_ms: int, **fields: Any) -> State:
    return replace(state, turn=state.turn + 1, at_ms=at_ms, **fields)


RULES = RescueRules()
