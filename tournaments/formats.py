"""The formats of a tournament: whom to pair next, when it is over, the ranking and the prizes. Pure."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import chain

from engine.shares import Rule
from tournaments import brackets, groups, heats, outcomes
from tournaments.outcomes import Played

KNOCKOUT, GROUPS, HEATS = "knockout", "groups", "heats"

History = Sequence[Sequence[Played]]


@dataclass(frozen=True)
class Fixture:
    """It may have one seed, who has a bye, or none."""

    seeds: tuple[int, ...]
    rounds_after: int
    group: int | None = None


class Style(ABC):
    fields: range  # how many players it takes
    advancing = 1  # how many win each match
    rule = Rule.PODIUM

    @abstractmethod
    def rounds(self, field: int) -> int:
        """The most that it can take."""

    @abstractmethod
    def pair(self, field: int, history: History, barred: Collection[int]) -> list[Fixture]: ...

    def is_over(self, field: int, history: History) -> bool:
        return bool(history) and len(history[-1]) == 1

    def matches_ahead(self, field: int) -> dict[int, int]:
        """The most that each seed can play."""
        return dict.fromkeys(range(1, field + 1), self.rounds(field))

    def matches_left(self, fixture: Fixture, left_before: int, *, has_won: bool) -> int:
        """The most that a player can still play after this match."""
        return fixture.rounds_after * has_won

    def ranking(self, history: History, barred: Collection[int] = ()) -> list[int]:
        """Everyone, by the round reached, then the standing in that match, then total score, then seed."""
        reached, scores = {}, Counter[int]()
        for number, matches in enumerate(history):
            for match in matches:
                for position, each in enumerate(outcomes.in_order(match.showings)):
                    reached[each.seed] = (-number, each.place is None, position)
                    scores[each.seed] += each.score
        return sorted(reached.keys() - set(barred), key=lambda seed: (reached[seed], -scores[seed], seed))

    def paid_places(self, history: History) -> int:
        """None are paid if nobody came to the final."""
        return len(history[-1][0].winners)

    def next_round(self, field: int, history: History, barred: Collection[int] = ()) -> list[Fixture]:
        fixtures = [] if self.is_over(field, history) else self.pair(field, history, barred)
        return [
            Fixture(tuple(seed for seed in each.seeds if seed not in barred), each.rounds_after, each.group)
            for each in fixtures
        ]


class Knockout(Style):
    fields = range(2, 257)

    def rounds(self, field: int) -> int:
        return brackets.rounds(field)

    def pair(self, field: int, history: History, barred: Collection[int]) -> list[Fixture]:
        pairs = (
            brackets.pair_up([match.winners for match in history[-1]])
            if history
            else brackets.first_round(field)
        )
        return [Fixture(pair, self.rounds(field) - len(history) - 1) for pair in pairs]


class Groups(Knockout):
    fields = range(6, 257)

    def rounds(self, field: int) -> int:
        return groups.rounds(field) + groups.knockout_rounds(field)

    def matches_ahead(self, field: int) -> dict[int, int]:
        after = groups.knockout_rounds(field)
        return {seed: len(group) - 1 + after for group in groups.draw(field) for seed in group}

    def matches_left(self, fixture: Fixture, left_before: int, *, has_won: bool) -> int:
        if fixture.group is None:
            return super().matches_left(fixture, left_before, has_won=has_won)
        return max(0, left_before - 1)

    def pair(self, field: int, history: History, barred: Collection[int]) -> list[Fixture]:
        number = len(history)
        after = self.rounds(field) - number - 1
        if number > groups.rounds(field):
            return super().pair(field, history, barred)
        if number == groups.rounds(field):
            tables = groups.tables(field, chain(*history), barred)
            crossings = groups.crossings(len(tables))
            return [
                Fixture(tuple(tables[group][place].seed for group, place in sides), after)
                for sides in crossings
            ]
        schedules = enumerate(map(groups.all_play_all, groups.draw(field)))
        return [
            Fixture(pair, after, group)
            for group, schedule in schedules
            if number < len(schedule)
            for pair in schedule[number]
        ]


class Heats(Style):
    fields = range(4, 730)
    advancing = heats.ADVANCING

    def rounds(self, field: int) -> int:
        return heats.rounds(field)

    def pair(self, field: int, history: History, barred: Collection[int]) -> list[Fixture]:
        left = chain(*(match.winners for match in history[-1])) if history else range(1, field + 1)
        seeds = [seed for seed in left if seed not in barred]
        return [Fixture(heat, heats.rounds(len(seeds)) - 1) for heat in heats.draw(seeds)]


STYLES: dict[str, Style] = {KNOCKOUT: Knockout(), GROUPS: Groups(), HEATS: Heats()}


@cache
def most_matches(style: Style, places: int) -> int:
    """For one player, however many come. Fifteen in groups play longer than sixteen."""
    fields = range(style.fields.start, places + 1)
    return max((max(style.matches_ahead(field).values()) for field in fields), default=0)


@cache
def most_rounds(style: Style, places: int) -> int:
    return max(style.rounds(field) for field in range(style.fields.start, places + 1))


@cache
def paid_slots(style: Style, field: int, *, with_byes: bool) -> int:
    """How many fees a tournament takes if nobody fails to play."""
    history: list[list[Played]] = []
    count = 0
    while fixtures := style.next_round(field, history):
        count += sum(len(each.seeds) for each in fixtures if with_byes or len(each.seeds) > 1)
        history.append([Played((), each.seeds[: style.advancing]) for each in fixtures])
    return count
