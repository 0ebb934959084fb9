"""How a simulated player chooses, and how long it takes."""

from functools import lru_cache
from itertools import pairwise
from random import Random
from typing import NamedTuple

from arcade.merge.grid import Grid, lines_of, options

REACTION_MS = 260
PAUSE_CHANCE = 0.06


class Style(NamedTuple):
    thinking_ms: int  # the median, on top of the reaction
    slips: float  # the share of moves made at random
    keeps_order: bool  # if not, it takes the most points


STYLES = {
    "easy": Style(700, 0.5, keeps_order=False),
    "medium": Style(380, 0.12, keeps_order=True),
    "hard": Style(140, 0, keeps_order=True),
}


def choose(grid: Grid, style: Style, chance: Random) -> str:
    possible = options(grid)
    directions = chance.sample(list(possible), len(possible))
    if chance.random() < style.slips:
        return directions[0]
    if style.keeps_order:
        return max(directions, key=lambda direction: promise(possible[direction][0]))
    return max(directions, key=lambda direction: possible[direction][1])


def delay_ms(style: Style, chance: Random) -> int:
    pause = 4 if chance.random() < PAUSE_CHANCE else 1
    return REACTION_MS + round(style.thinking_ms * pause * chance.lognormvariate(0, 0.6))


def promise(grid: Grid) -> int:
    """Higher for a grid with free cells, equal neighbours, and lines that rise towards one end."""
    return sum(map(_promise_of_line, lines_of(grid, "left") + lines_of(grid, "up")))


@lru_cache(20_000)
def _promise_of_line(line: tuple[int, ...]) -> int:
    steps = [b - a for a, b in pairwise(tile.bit_length() ** 3 for tile in line)]
    disorder = min(sum(step for step in steps if step > 0), -sum(step for step in steps if step < 0))
    pairs = sum(a == b for a, b in pairwise(tile for tile in line if tile))
    return 60 * line.count(0) + 40 * pairs - disorder
