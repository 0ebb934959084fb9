"""A Swiss: equal scores meet, nobody meets twice, and nobody has two byes. Pure.

Each choice is the first, in a fixed order, that leaves the others as many pairs as they could have.
A matching only counts those pairs, so the draw does not depend on which matching a library finds.
"""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from itertools import combinations, groupby
from math import ceil

from tournaments.outcomes import History
from tournaments.points import ByPoints, Line
from tournaments.style import Fixture, Lineup

USUAL_ROUNDS, MAX_ROUNDS = 5, 15

Met = Mapping[int, Collection[int | None]]


@dataclass(frozen=True)
class Swiss(ByPoints):
    wanted_rounds: int = USUAL_ROUNDS

    def rounds(self, field: int) -> int:
        return min(self.wanted_rounds, most_rounds(field))

    def is_over(self, field: int, history: History) -> bool:
        return len(history) >= self.rounds(field)

    def takes_late(self, field: int, rounds_drawn: int) -> bool:
        return 2 * rounds_drawn <= self.rounds(field)

    def matches_left(self, fixture: Fixture, left_before: int, *, has_won: bool) -> int:
        return fixture.rounds_after

    def fees(self, field: int, *, with_byes: bool) -> int:
        return self.rounds(field) * (field - field % 2)

    def tie_break(self, line: Line, lines: dict[int, Line]) -> int:
        """Buchholz: the points of all rivals. A bye counts as a rival with the player's own points."""
        return sum(lines[rival or line.seed].points for rival in line.rivals)

    def pair(self, lineup: Lineup, history: History) -> list[Fixture]:
        lines = self.lines(history, lineup.field)
        met = {seed: set(line.rivals) for seed, line in lines.items()}
        left = sorted(lineup.free, key=lambda seed: (-lines[seed].points, seed))
        most = _most_pairs(left, met)
        if not most:
            return []
        spare = (seed for seed in reversed(left) if None not in met[seed] and len(left) > 2 * most)
        bye = next((seed for seed in spare if _most_pairs(set(left) - {seed}, met) == most), None)
        left, pairs, floating = [seed for seed in left if seed != bye], [], list[int]()
        for _, equals in groupby(list(left), lambda seed: lines[seed].points):
            above, bracket, floating = floating, [*floating, *equals], []
            while bracket:
                # The top half meets the bottom half. Whoever came down from above meets the best.
                seed, turn = bracket[0], 1 if bracket[0] in above else max(1, len(bracket) // 2)
                rivals = bracket[turn:] + bracket[1:turn][::-1]
                rival = next((each for each in rivals if _fits(seed, each, [bracket, left], met)), None)
                bracket = [each for each in bracket if each not in (seed, rival)]
                if rival is None:
                    floating.append(seed)
                else:
                    pairs.append((seed, rival))
                    left = [each for each in left if each not in (seed, rival)]
        after = self.rounds(lineup.field) - len(history) - 1
        return [Fixture(seeds, after) for seeds in [*pairs, *([(bye,)] if bye else [])]]


def most_rounds(field: int) -> int:
    """So many can always be paired, whatever the results. An odd field counts its bye as a player.

    Those who have not met form a regular graph, and one of degree 2⌈n/4⌉ - 1 has a perfect matching.
    """
    even = field + field % 2
    return min(MAX_ROUNDS, even + 1 - 2 * ceil(even / 4))


def _fits(seed: int, rival: int, groups: list[list[int]], met: Met) -> bool:
    return rival not in met[seed] and all(
        _most_pairs(set(group) - {seed, rival}, met) == _most_pairs(group, met) - 1 for group in groups
    )


def _most_pairs(seeds: Collection[int], met: Met) -> int:
    among = set(seeds)
    # If each may meet at least half of the others, all can be paired (Dirac). Most draws need no more.
    if len(among) < 2 or all(2 * len(among.intersection(met[seed])) < len(among) - 1 for seed in among):
        return len(among) // 2
    import networkx  # Only here, since it is slow to import.

    graph = networkx.Graph((one, other) for one, other in combinations(among, 2) if other not in met[one])
    return len(networkx.max_weight_matching(graph, maxcardinality=True))
