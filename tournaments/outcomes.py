"""What a match means for its tournament. Pure."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Showing:
    seed: int
    place: int | None = None  # in the match; none for whoever did not take part
    lives: int = 0
    score: int = 0


@dataclass(frozen=True)
class Played:
    showings: tuple[Showing, ...]
    winners: tuple[int, ...]

    @property
    def seeds(self) -> tuple[int, ...]:
        return tuple(each.seed for each in self.showings)


History = Sequence[Sequence[Played]]  # round by round


def in_order(showings: Iterable[Showing]) -> list[Showing]:
    """A tie goes to more lives left, then to the better seed."""
    return sorted(showings, key=lambda each: (each.place is None, each.place, -each.lives, each.seed))


def winners(showings: Iterable[Showing], count: int, *, may_draw: bool = False) -> tuple[int, ...]:
    present = [each for each in in_order(showings) if each.place is not None]
    if may_draw and len(present) == 2 and present[0].place == present[1].place:
        return ()
    return tuple(each.seed for each in present[:count])


def present(history: History) -> set[int]:
    """Those who turned up for a match with a rival."""
    met = (match for matches in history for match in matches if len(match.showings) > 1)
    return {each.seed for match in met for each in match.showings if each.place is not None}
