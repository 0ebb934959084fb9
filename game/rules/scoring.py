"""What a find is worth. Scores are whole hundredths of a point."""

from dataclasses import dataclass

FASTEST_MS = 250


@dataclass(frozen=True, slots=True)
class Points:
    level: int
    speed: int
    shuffles: int

    @property
    def total(self) -> int:
        return max(0, self.level + self.speed - self.shuffles)


def points_for(difficulty: int, elapsed_ms: int, shuffles: int) -> Points:
    """The three terms of `1000 × difficulty + 100 / seconds − 10 × shuffles`."""
    return Points(
        level=1000 * 100 * difficulty,
        speed=100 * 100 * 1000 // max(elapsed_ms, FASTEST_MS),
        shuffles=10 * 100 * shuffles,
    )


def score_try(difficulty: int, elapsed_ms: int, shuffles: int) -> int:
    return points_for(difficulty, elapsed_ms, shuffles).total
