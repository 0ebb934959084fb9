"""The formats of a tournament, and those of them that end in a single final. Pure."""

from functools import cache
from itertools import chain

from tournaments import brackets, groups, heats
from tournaments.arena import Arena
from tournaments.double import Double
from tournaments.outcomes import History
from tournaments.style import Fixture, Lineup, Style
from tournaments.swiss import Swiss

KNOCKOUT, GROUPS, HEATS, DOUBLE, SWISS, ARENA = "knockout", "groups", "heats", "double", "swiss", "arena"


class Knockout(Style):
    fields = range(2, 257)

    def rounds(self, field: int) -> int:
        return brackets.rounds(field)

    def pair(self, lineup: Lineup, history: History) -> list[Fixture]:
        field = lineup.field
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

    def may_draw(self, group: int | None) -> bool:
        return group is not None

    def matches_ahead(self, field: int) -> dict[int, int]:
        after = groups.knockout_rounds(field)
        return {seed: len(group) - 1 + after for group in groups.draw(field) for seed in group}

    def matches_left(self, fixture: Fixture, left_before: int, *, has_won: bool) -> int:
        if fixture.group is None:
            return super().matches_left(fixture, left_before, has_won=has_won)
        return max(0, left_before - 1)

    def pair(self, lineup: Lineup, history: History) -> list[Fixture]:
        field, barred = lineup.field, lineup.barred
        number = len(history)
        after = self.rounds(field) - number - 1
        if number > groups.rounds(field):
            return super().pair(lineup, history)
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

    def pair(self, lineup: Lineup, history: History) -> list[Fixture]:
        field, barred = lineup.field, lineup.barred
        left = chain(*(match.winners for match in history[-1])) if history else range(1, field + 1)
        seeds = [seed for seed in left if seed not in barred]
        return [Fixture(heat, heats.rounds(len(seeds)) - 1) for heat in heats.draw(seeds)]


STYLES: dict[str, Style] = {
    KNOCKOUT: Knockout(),
    GROUPS: Groups(),
    HEATS: Heats(),
    DOUBLE: Double(),
    SWISS: Swiss(),
    ARENA: Arena(),
}


def style_of(name: str, rounds: int) -> Style:
    return Swiss(rounds) if name == SWISS else STYLES[name]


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
    return style.fees(field, with_byes=with_byes)
