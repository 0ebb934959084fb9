"""Decks and clocks, drawn from the seed. Stored games depend on them, so they never change."""

from functools import lru_cache
from math import comb

from engine.seeds import draw, pick

DECK_SIZE = 6
MAX_DIFFICULTY = 1900
MIN_CLOCK_S = 12
MAX_CLOCK_S = 76

Deck = list[int]


def bank_order(seed: bytes, size: int) -> list[int]:
    """The game's order of a bank's pictures. Difficulty `d` plays with the first `d`."""
    return pick(seed, "bank", min(size, MAX_DIFFICULTY), size)


def deal(seed: bytes, difficulty: int, attempt: int, shuffle: int) -> tuple[Deck, Deck]:
    """The top and the bottom deck, as places in the game's order of pictures."""
    top, bottom = _deal(bytes(seed), difficulty, attempt, shuffle)
    return top[:], bottom[:]


# A deal is needed once to show it, and again to judge the drop.
@lru_cache(4096)
def _deal(seed: bytes, difficulty: int, attempt: int, shuffle: int) -> tuple[Deck, Deck]:
    moment = f"{difficulty}:{attempt}:{shuffle}"
    return (
        pick(seed, f"top:{moment}", DECK_SIZE, difficulty),
        pick(seed, f"bottom:{moment}", DECK_SIZE, difficulty),
    )


def clock_seconds(seed: bytes, difficulty: int, attempt: int) -> int:
    return MIN_CLOCK_S + draw(seed, f"clock:{difficulty}:{attempt}", 0, MAX_CLOCK_S - MIN_CLOCK_S + 1)


def twin_chance(difficulty: int) -> float:
    """The chance that a deal holds at least one pair of twins."""
    return 1 - comb(difficulty - DECK_SIZE, DECK_SIZE) / comb(difficulty, DECK_SIZE)
