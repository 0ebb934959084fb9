"""How a simulated player chooses, and how long it takes."""

from random import Random
from typing import NamedTuple

from arcade.rescue.solver import solve
from arcade.rescue.tower import Tower

REACTION_MS = 900
REACH_MS = 300
LEVELS_WITHOUT_SLIPS = 2
MAX_TOWERS = 500  # that it thinks through before it guesses, which bounds the work


class Style(NamedTuple):
    study_ms: int  # the median for each pin of a new tower, on top of the reaction
    pull_ms: int  # the median between pulls, on top of the reach
    slips: float  # the share of pulls made at random


STYLES = {"easy": Style(1000, 900, 0.2), "medium": Style(650, 500, 0.08), "hard": Style(380, 250, 0.025)}


def choose(tower: Tower, level: int, style: Style, chance: Random) -> int:
    slips = level > LEVELS_WITHOUT_SLIPS and chance.random() < style.slips
    solution = None if slips else solve(tower, MAX_TOWERS)
    return solution[0] if solution else chance.choice(sorted(tower.pins))


def delay_ms(tower: Tower, style: Style, chance: Random, *, is_first: bool) -> int:
    least_ms, usual_ms = (
        (REACTION_MS, style.study_ms * len(tower.pins)) if is_first else (REACH_MS, style.pull_ms)
    )
    return least_ms + round(usual_ms * chance.lognormvariate(0, 0.4))
