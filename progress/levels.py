"""The FIF level, which grows with games, speed and wins. The help page gives these formulas."""

from collections.abc import Mapping
from dataclasses import dataclass
from math import isqrt

GAME_POINTS = 10
MAX_SPEED_POINTS = 20
WIN_POINTS = {
    "duel": 100,
    "daily": 100,
    "potato": 100,
    "multiplayer": 150,
    "highscore": 300,
    "tournament": 500,
    "tour": 1000,
}
STEP = 50


def speed_points(fastest_find_ms: int) -> int:
    return min(MAX_SPEED_POINTS, 10_000 // max(1, fastest_find_ms))


def win_points(slug: str) -> int:
    """A leaderboard's slug ends with its mode, and a mode is worth the same in every game."""
    return WIN_POINTS.get(slug.rpartition("-")[2], 0)


def experience(games_with_a_find: int, speed: int, wins: Mapping[str, int]) -> int:
    return GAME_POINTS * games_with_a_find + speed + sum(win_points(slug) * n for slug, n in wins.items())


@dataclass(frozen=True)
class Level:
    points: int

    @property
    def number(self) -> int:
        return 1 + isqrt(self.points // STEP)

    @property
    def gained(self) -> int:
        return self.points - STEP * (self.number - 1) ** 2

    @property
    def width(self) -> int:
        return STEP * (2 * self.number - 1)

    @property
    def to_go(self) -> int:
        return self.width - self.gained
