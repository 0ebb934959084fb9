"""Heats of at most nine, from each of which three go on. Pure."""

from collections.abc import Collection
from math import ceil

from tournaments import brackets

LARGEST = 9
ADVANCING = 3


def draw(seeds: Collection[int]) -> list[tuple[int, ...]]:
    return brackets.snake(sorted(seeds), max(1, ceil(len(seeds) / LARGEST)))


def rounds(field: int) -> int:
    """If every heat sends three on. No-shows can only make it fewer."""
    return 1 if field <= LARGEST else 1 + rounds(ADVANCING * ceil(field / LARGEST))
