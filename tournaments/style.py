"""What a format of tournament has to say: whom to pair next, when it is over, and the ranking. Pure."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from tournaments import outcomes
from tournaments.outcomes import History, Played


@dataclass(frozen=True)
class Fixture:
    """It may have one seed, who has a bye, or none."""

    seeds: tuple[int, ...]
    rounds_after: int
    group: int | None = None  # or its side of a double elimination


@dataclass(frozen=True)
class Lineup:
    """Who can be drawn."""

    field: int
    barred: Collection[int] = ()  # disqualified, paused, or still in a match
    playing: int = 0  # matches that are going on, which only an arena has at a draw

    @classmethod
    def of(cls, field: int, free: Collection[int], playing: int = 0) -> "Lineup":
        return cls(field, set(range(1, field + 1)) - set(free), playing)

    @property
    def free(self) -> list[int]:
        return [seed for seed in range(1, self.field + 1) if seed not in self.barred]


class Style(ABC):
    fields: range  # how many players it takes
    advancing = 1  # how many win each match
    shares: tuple[int, ...] = ()  # of the prizes, unless an event has its own. None: the final's winners
    fits_a_tour = True
    has_table = False  # it ranks by points, and a player can pause
    is_timed = False  # it pairs until its time is up, for one fee

    @abstractmethod
    def rounds(self, field: int) -> int:
        """The most that it can take."""

    @abstractmethod
    def pair(self, lineup: Lineup, history: History) -> list[Fixture]: ...

    def is_over(self, field: int, history: History) -> bool:
        return bool(history) and len(history[-1]) == 1

    def may_draw(self, group: int | None) -> bool:
        return False

    def takes_late(self, field: int, rounds_drawn: int) -> bool:
        return False

    def through(self, match: Played) -> tuple[int, ...]:
        return match.winners

    def matches_ahead(self, field: int) -> dict[int, int]:
        """The most that each seed can pay for."""
        return dict.fromkeys(range(1, field + 1), self.rounds(field))

    def matches_left(self, fixture: Fixture, left_before: int, *, has_won: bool) -> int:
        """The most that a player can still play after this match."""
        return fixture.rounds_after * has_won

    def fees(self, field: int, *, with_byes: bool) -> int:
        """How many it takes if nobody fails to play."""
        history: list[list[Played]] = []
        count = 0
        while fixtures := self.next_round(Lineup(field), history):
            count += sum(len(each.seeds) for each in fixtures if with_byes or len(each.seeds) > 1)
            history.append([Played((), each.seeds[: self.advancing]) for each in fixtures])
        return count

    def ranking(self, history: History) -> list[int]:
        """Everyone, by the round reached, then the standing in that match, then total score, then seed."""
        reached, scores = {}, Counter[int]()
        for number, matches in enumerate(history):
            for match in matches:
                for position, each in enumerate(outcomes.in_order(match.showings)):
                    reached[each.seed] = (-number, each.place is None, position)
                    scores[each.seed] += each.score
        return sorted(reached, key=lambda seed: (reached[seed], -scores[seed], seed))

    def finalists(self, history: History) -> Collection[int]:
        """Those who won it. If there are none, it has no champion."""
        return history[-1][0].winners

    def prize_order(self, history: History, barred: Collection[int], shares: Sequence[int]) -> list[int]:
        """Who can win a prize, the best first. With `shares`, that takes turning up for some match."""
        if not (finalists := self.finalists(history)):
            return []
        ranking = [seed for seed in self.ranking(history) if seed not in barred]
        present = outcomes.present(history) | set(finalists)
        return [seed for seed in ranking if seed in present] if shares else ranking

    def next_round(self, lineup: Lineup, history: History) -> list[Fixture]:
        fixtures = [] if self.is_over(lineup.field, history) else self.pair(lineup, history)
        return [
            replace(each, seeds=tuple(seed for seed in each.seeds if seed not in lineup.barred))
            for each in fixtures
        ]
