"""How fees become prizes. Pure, and in whole units."""

from collections.abc import Sequence


def discounted(units: int, percent: int) -> int:
    return units * (100 - percent) // 100


def tour_share(fees_units: int, percent: int) -> int:
    return fees_units * percent // 100


def split(pot_units: int, weights: Sequence[int]) -> list[int]:
    """In proportion. The odd millionths go to the first."""
    parts = [pot_units * weight // sum(weights) for weight in weights]
    return [part + (pot_units - sum(parts)) * (index == 0) for index, part in enumerate(parts)]
