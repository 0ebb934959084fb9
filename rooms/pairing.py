"""Who meets whom in a quick match. Pure."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from math import inf

FIRST_REACH = 100
REACH_PER_S = 20
NEIGHBOURS = 5


@dataclass(frozen=True)
class Seeker:
    id: int
    tickets: int
    rating: int
    waited_s: float
    max_reach: float = inf  # however long they wait. The larger of two counts


def pair_up(seekers: Sequence[Seeker], apart: Collection[frozenset[int]] = ()) -> list[tuple[int, int]]:
    """Nearest ratings first, at equal stakes, as far apart as the longer wait allows."""
    ranked = sorted(seekers, key=lambda each: (each.tickets, each.rating, each.id))
    possible = [
        (other.rating - one.rating, -waited_s, one.id, other.id)
        for index, one in enumerate(ranked)
        for other in ranked[index + 1 : index + 1 + NEIGHBOURS]
        if one.tickets == other.tickets
        and other.rating - one.rating
        <= FIRST_REACH + REACH_PER_S * (waited_s := max(one.waited_s, other.waited_s))
        and other.rating - one.rating <= max(one.max_reach, other.max_reach)
        and frozenset((one.id, other.id)) not in apart
    ]
    pairs, taken = [], set[int]()
    for *_, first, second in sorted(possible):
        if not taken & {first, second}:
            pairs.append((first, second))
            taken |= {first, second}
    return pairs
