"""The arithmetic of a spectator pool."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Wager:
    seat: int  # of the player who is backed
    units: int


def gains(wagers: Sequence[Wager], winner: int | None) -> list[int]:
    """Each wager's share of the losing stakes, on top of its own. All are 0 if the pool is returned."""
    right = [wager.units if wager.seat == winner else 0 for wager in wagers]
    right_units = sum(right)
    if not right_units:
        return right
    lost_units = sum(wager.units for wager in wagers) - right_units
    shares = [lost_units * units // right_units for units in right]
    # A pool has no next round to carry a remainder to, so the earliest backers get a unit each.
    backers = [number for number, units in enumerate(right) if units]
    for number in backers[: lost_units - sum(shares)]:
        shares[number] += 1
    return shares
