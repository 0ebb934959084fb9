"""The table of a Swiss or an arena. Pure."""

from collections.abc import Collection
from dataclasses import dataclass, field

from engine.shares import PODIUM
from tournaments import outcomes
from tournaments.outcomes import History
from tournaments.style import Style

WIN, TIE = 2, 1


@dataclass
class Line:
    seed: int
    gains: list[int] = field(default_factory=list)  # the points of each match
    rivals: list[int | None] = field(default_factory=list)  # None for a bye
    streak: int = 0  # wins in a row, until now
    score: int = 0
    last_round: int = -1
    tie_break: int = 0

    @property
    def points(self) -> int:
        return sum(self.gains)


class ByPoints(Style):
    fields = range(2, 257)
    shares = PODIUM
    fits_a_tour = False
    has_table = True

    def may_draw(self, group: int | None) -> bool:
        return True

    def factor(self, line: Line) -> int:
        """By which that player's next points are multiplied."""
        return 1

    def tie_break(self, line: Line, lines: dict[int, Line]) -> int:
        return 0

    def lines(self, history: History, field: int = 0) -> dict[int, Line]:
        """By seed. With `field`, also of those who have yet to play."""
        lines = {seed: Line(seed) for seed in range(1, field + 1)}
        for number, matches in enumerate(history):
            for match in matches:
                for each in match.showings:
                    line, has_won = lines.setdefault(each.seed, Line(each.seed)), each.seed in match.winners
                    has_tied = each.place is not None and not match.winners
                    line.gains.append((WIN * has_won + TIE * has_tied) * self.factor(line))
                    line.rivals.append(next((seed for seed in match.seeds if seed != each.seed), None))
                    line.streak = line.streak + 1 if has_won else 0
                    line.score, line.last_round = line.score + each.score, number
        for line in lines.values():
            line.tie_break = self.tie_break(line, lines)
        return lines

    def table(self, history: History, field: int = 0) -> list[Line]:
        lines = self.lines(history, field).values()
        return sorted(lines, key=lambda line: (-line.points, -line.tie_break, -line.score, line.seed))

    def ranking(self, history: History) -> list[int]:
        return [line.seed for line in self.table(history)]

    def finalists(self, history: History) -> Collection[int]:
        return outcomes.present(history)
