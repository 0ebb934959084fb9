"""How a simulated player moves. Pure."""

from dataclasses import dataclass
from math import log
from random import Random

from game.rules.dealing import DECK_SIZE, MAX_DIFFICULTY
from game.rules.moves import Move, MoveKind
from game.rules.state import RunState


@dataclass(frozen=True)
class Habits:
    median_ms: int  # to look through one deal; the time is log-normal
    sigma: float
    missed_twins: float
    wrong_drops: float
    last_level: int = MAX_DIFFICULTY  # it quits on reaching this


HABITS = {
    "easy": Habits(5000, 0.45, 0.25, 0.08),
    "medium": Habits(2600, 0.4, 0.12, 0.05),
    "hard": Habits(1400, 0.35, 0.05, 0.03),
}


def next_move(state: RunState, habits: Habits, chance: Random) -> Move:
    looked_ms = round(chance.lognormvariate(log(habits.median_ms), habits.sigma))
    at_ms = max(state.at_ms + looked_ms, state.locked_until_ms)
    if state.current.difficulty >= min(habits.last_level, state.terms.last_difficulty) and state.score:
        return Move(MoveKind.QUIT, at_ms)
    top, bottom = state.decks
    twins = [(top.index(place), slot) for slot, place in enumerate(bottom) if place in top]
    if not twins or chance.random() < habits.missed_twins:
        return Move(MoveKind.SHUFFLE, max(at_ms, state.next_shuffle_ms))
    top_slot, bottom_slot = chance.choice(twins)
    if chance.random() < habits.wrong_drops:
        top_slot = (top_slot + 1) % DECK_SIZE
    return Move(MoveKind.DROP, at_ms, top_slot, bottom_slot)
