"""The arithmetic of a spectator pool."""

from collections.abc import Sequence
from dataclasses import dataclass

from engine import shares


@dataclass(frozen=True)
class Wager:
    seat: int  # of the player who is backed
    units: int


def gains(wagers: Sequence[Wager], winner: int | None) -> list[int]:
    """Each wager's share of the losing stakes, on top of its own. All are 0 if the pool is returned."""
    right = {number: wager.units for number, wager in enumerate(wagers) if wager.seat == winner}
    lost_units = sum(wager.units for wager in wagers) - sum(right.values())
    # A pool has no next round to carry a remainder to, so the earliest backers get a unit each.
    won = dict(zip(right, shares.split(lost_units, list(right.values())), strict=True))
    return [won.get(number, 0) for number in range(len(wagers))]
