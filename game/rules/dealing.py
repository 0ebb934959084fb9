"""Decks and clocks, drawn from the seed. Stored games depend on them, so they never change."""

from collections.abc import Sequence
from functools import lru_cache
from math import comb

from engine.seeds import draw, pick

DECK_SIZE = 6
MAX_DIFFICULTY = 1900
MIN_CLOCK_S = 12
MAX_CLOCK_S = 76

Deck = list[int]


def bank_order(seed: bytes, size: int, tiers: Sequence[int] = (), count: int = MAX_DIFFICULTY) -> list[int]:
    """The first `count` of the game's order of a bank's pictures. Difficulty `d` plays with the first `d`.

    Where the bank has tiers, of these sizes, each is shuffled by itself and comes after those before it.
    """
    order: list[int] = []
    for number, tier in enumerate(tiers or [size]):
        first, wanted = len(order), min(tier, min(count, MAX_DIFFICULTY) - len(order))
        order += [first + index for index in pick(seed, f"bank{number or ''}", wanted, tier)]
    return order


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
