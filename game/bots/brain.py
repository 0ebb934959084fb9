"""How a simulated player moves. Pure: the same run and name always give the same moves."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import log
from random import Random

from game import rules


@dataclass(frozen=True)
class Skill:
    median_ms: int  # to look through one deal; the time is log-normal
    sigma: float
    missed_twins: float
    wrong_drops: float
    last_level: int = rules.MAX_DIFFICULTY  # it quits on reaching this


EASY = Skill(5000, 0.45, 0.25, 0.08)
MEDIUM = Skill(2600, 0.4, 0.12, 0.05)
HARD = Skill(1400, 0.35, 0.05, 0.03)


def moves_until(state: rules.RunState, skill: Skill, name: str, until_ms: int) -> Iterator[rules.Move]:
    """The moves that it has made by then. Asked in several steps, it makes the same ones."""
    while state.ending is None:
        move = _next_move(state, skill, Random(f"{name}:{state.turn}"))
        if move.at_ms >= state.current.deadline_ms:
            state = rules.advance(state, state.current.deadline_ms)
        elif move.at_ms > until_ms:
            return
        else:
            yield move
            state = rules.apply(state, move)


def _next_move(state: rules.RunState, skill: Skill, chance: Random) -> rules.Move:
    looked_ms = round(chance.lognormvariate(log(skill.median_ms), skill.sigma))
    at_ms = max(state.at_ms + looked_ms, state.locked_until_ms)
    if state.current.difficulty >= min(skill.last_level, state.terms.last_difficulty) and state.score:
        return rules.Move(rules.MoveKind.QUIT, at_ms)
    top, bottom = state.decks
    twins = [(top.index(place), slot) for slot, place in enumerate(bottom) if place in top]
    if not twins or chance.random() < skill.missed_twins:
        return rules.Move(rules.MoveKind.SHUFFLE, max(at_ms, state.next_shuffle_ms))
    top_slot, bottom_slot = chance.choice(twins)
    if chance.random() < skill.wrong_drops:
        top_slot = (top_slot + 1) % rules.DECK_SIZE
    return rules.Move(rules.MoveKind.DROP, at_ms, top_slot, bottom_slot)
