"""An arena pairs whoever is waiting, again and again, until its time is up. Pure."""

from tournaments.outcomes import History
from tournaments.points import ByPoints, Line
from tournaments.style import Fixture, Lineup

STREAK = 2  # wins in a row, after which points are doubled
# For `rounds_after`: no match of an arena is known to be among its last.
UNENDING = 99


class Arena(ByPoints):
    is_timed = True

    def rounds(self, field: int) -> int:
        return 1

    def is_over(self, field: int, history: History) -> bool:
        return False

    def takes_late(self, field: int, rounds_drawn: int) -> bool:
        return True

    def matches_left(self, fixture: Fixture, left_before: int, *, has_won: bool) -> int:
        return 1

    def fees(self, field: int, *, with_byes: bool) -> int:
        return field

    def factor(self, line: Line) -> int:
        return 2 if line.streak >= STREAK else 1

    def pair(self, lineup: Lineup, history: History) -> list[Fixture]:
        """Whoever was drawn longest ago goes first, then all from the top. Each gets the nearest in rank."""
        table = [line for line in self.table(history, lineup.field) if line.seed not in lineup.barred]
        if len(table) == 2 and not lineup.playing:  # With nobody else to play, they may meet again.
            return [Fixture((table[0].seed, table[1].seed), UNENDING)]
        left, fixtures = list(range(len(table))), []
        for rank in sorted(left, key=lambda rank: table[rank].last_round)[:1] + left:
            rivals = [other for other in left if other != rank and _may_meet(table[rank], table[other])]
            if rank in left and rivals:
                pair = sorted([rank, min((abs(other - rank), other) for other in rivals)[1]])
                left = [each for each in left if each not in pair]
                fixtures.append(Fixture(tuple(table[each].seed for each in pair), UNENDING))
        return fixtures


def _may_meet(one: Line, other: Line) -> bool:
    return one.rivals[-1:] != [other.seed] and other.rivals[-1:] != [one.seed]
