"""Double elimination. Pure.

After the first round, the losers' bracket plays in every round and the winners' in every other one.
In an odd round losers meet one another, and in an even one they meet those who have just dropped.
"""

from collections.abc import Sequence

from engine.shares import PODIUM
from tournaments import brackets
from tournaments.outcomes import History, Played
from tournaments.style import Fixture, Lineup, Style

WINNERS, LOSERS, FINAL, SECOND_FINAL = range(4)  # a fixture's group


class Double(Style):
    fields = range(2, 257)
    shares = PODIUM
    fits_a_tour = False

    def rounds(self, field: int) -> int:
        return final_round(field) + 2

    def through(self, match: Played) -> tuple[int, ...]:
        """If neither came, the better seed: a match costs one of its players a life, and never both."""
        return match.winners or tuple(sorted(match.seeds)[:1])

    def is_over(self, field: int, history: History) -> bool:
        if len(history) != final_round(field) + 1:
            return len(history) == self.rounds(field)
        final = history[-1][0]
        return len(final.seeds) < 2 or self.through(final) == final.seeds[:1]

    def matches_left(self, fixture: Fixture, left_before: int, *, has_won: bool) -> int:
        is_out = fixture.group == SECOND_FINAL or (fixture.group == LOSERS and not has_won)
        return 0 if is_out else fixture.rounds_after + 1

    def fees(self, field: int, *, with_byes: bool) -> int:
        return 2 * (2 * field - 2)

    def pair(self, lineup: Lineup, history: History) -> list[Fixture]:
        number, after = len(history), final_round(lineup.field) - len(history)
        if not history:
            return [Fixture(pair, after, WINNERS) for pair in brackets.first_round(lineup.field)]
        if after < 0:
            return [Fixture(history[-1][0].seeds, 0, SECOND_FINAL)]
        upper = _sides(lineup.field, history, max(0, number - 1 - number % 2))[0]
        unbeaten = [self.through(match) for match in upper]
        dropped = [tuple(set(match.seeds) - set(self.through(match))) for match in upper]
        lower = [self.through(match) for match in _sides(lineup.field, history, number - 1)[1]] or dropped
        if after == 0:
            return [Fixture(unbeaten[0] + lower[0], 0, FINAL)]
        if number % 2:
            return [Fixture(pair, after, WINNERS) for pair in brackets.pair_up(unbeaten)] + [
                Fixture(pair, after, LOSERS) for pair in brackets.pair_up(lower)
            ]
        # They drop in from alternate ends, which puts rematches off.
        arriving = dropped[::-1] if number % 4 else dropped
        return [Fixture(one + other, after, LOSERS) for one, other in zip(arriving, lower, strict=True)]


def final_round(field: int) -> int:
    return 2 * brackets.rounds(field) - 1


def _sides(field: int, history: History, number: int) -> tuple[Sequence[Played], Sequence[Played]]:
    """That round's matches in the winners' bracket, and in the losers'."""
    first = 2 ** (brackets.rounds(field) - 1)
    count = 0 if number and number % 2 == 0 else first >> (number + 1) // 2
    return history[number][:count], history[number][count:]
