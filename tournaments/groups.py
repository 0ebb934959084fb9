"""The group stage: who meets whom, the tables, and the way into the knockout. Pure."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from math import ceil

from tournaments import brackets
from tournaments.outcomes import Played

LARGEST = 5
ADVANCING = 2


@dataclass(frozen=True)
class Line:
    seed: int
    wins: int
    score: int


def draw(field: int) -> list[tuple[int, ...]]:
    return brackets.snake(range(1, field + 1), ceil(field / LARGEST))


def all_play_all(group: Sequence[int]) -> list[list[tuple[int, ...]]]:
    """Round by round, by the circle method. In a group of an odd size, one player rests in each."""
    circle: list[int | None] = [*group, *[None] * (len(group) % 2)]
    schedule: list[list[tuple[int, ...]]] = []
    for _ in range(len(circle) - 1):
        facing = zip(circle[: len(circle) // 2], reversed(circle), strict=False)
        schedule.append([(min(one, other), max(one, other)) for one, other in facing if one and other])
        circle.insert(1, circle.pop())
    return schedule


def rounds(field: int) -> int:
    return len(all_play_all(max(draw(field), key=len)))


def knockout_rounds(field: int) -> int:
    return brackets.rounds(ADVANCING * len(draw(field)))


def tables(field: int, played: Iterable[Played], barred: Collection[int] = ()) -> list[list[Line]]:
    """By wins, then total score, then seed. The disqualified come last."""
    wins, scores = Counter[int](), Counter[int]()
    for match in played:
        wins.update(match.winners)
        scores.update({each.seed: each.score for each in match.showings})
    return [
        sorted(
            (Line(seed, wins[seed], scores[seed]) for seed in group),
            key=lambda line: (line.seed in barred, -line.wins, -line.score, line.seed),
        )
        for group in draw(field)
    ]


def crossings(count: int) -> list[list[tuple[int, int]]]:
    """The first knockout round after `count` groups, each side as (group, place in it), both from 0."""
    sides = [(group, place) for place in range(ADVANCING) for group in range(count)]
    pairs = brackets.first_round(len(sides))
    for pair in pairs:
        if len(pair) == 2 and sides[pair[0] - 1][0] == sides[pair[1] - 1][0]:
            # At most one group would meet itself, and never the first: its runner-up swaps with the one
            # above.
            own = pair[1] - 1
            sides[own - 1], sides[own] = sides[own], sides[own - 1]
    return [[sides[rank - 1] for rank in pair] for pair in pairs]
