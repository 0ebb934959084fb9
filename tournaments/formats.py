"""From the rounds played so far to the next, in each format. Pure."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import chain

from tournaments import brackets, groups, heats, outcomes
from tournaments.outcomes import Played

KNOCKOUT, GROUPS, HEATS = "knockout", "groups", "heats"
FIELDS = {KNOCKOUT: range(2, 257), GROUPS: range(6, 257), HEATS: range(4, 730)}

History = Sequence[Sequence[Played]]


@dataclass(frozen=True)
class Fixture:
    seeds: tuple[int, ...]
    rounds_after: int
    group: int | None = None


def rounds(style: str, field: int) -> int:
    if style == GROUPS:
        return groups.rounds(field) + groups.knockout_rounds(field)
    return heats.rounds(field) if style == HEATS else brackets.rounds(field)


def matches_ahead(style: str, field: int) -> dict[int, int]:
    """The most that each seed can play."""
    if style != GROUPS:
        return dict.fromkeys(range(1, field + 1), rounds(style, field))
    after = groups.knockout_rounds(field)
    return {seed: len(group) - 1 + after for group in groups.draw(field) for seed in group}


@cache
def most_matches(style: str, places: int) -> int:
    """For one player, however many come. Fifteen in groups play longer than sixteen."""
    return max((max(matches_ahead(style, field).values()) for field in _fields(style, places)), default=0)


@cache
def most_rounds(style: str, places: int) -> int:
    return max(rounds(style, field) for field in _fields(style, places))


@cache
def paid_slots(style: str, field: int, *, with_byes: bool) -> int:
    """How many fees a tournament takes if nobody fails to play."""
    history: list[list[Played]] = []
    count, advancing = 0, heats.ADVANCING if style == HEATS else 1
    while fixtures := next_round(style, field, history):
        count += sum(len(each.seeds) for each in fixtures if with_byes or len(each.seeds) > 1)
        history.append([Played((), each.seeds[:advancing]) for each in fixtures])
    return count


def next_round(style: str, field: int, history: History, barred: Collection[int] = ()) -> list[Fixture]:
    """Nothing once the final is played. A fixture may have one seed, who has a bye, or none."""
    if history and len(history[-1]) == 1:
        return []
    if style == HEATS:
        left = chain(*(match.winners for match in history[-1])) if history else range(1, field + 1)
        seeds = [seed for seed in left if seed not in barred]
        return [Fixture(heat, heats.rounds(len(seeds)) - 1) for heat in heats.draw(seeds)]
    return [
        replace(fixture, seeds=tuple(seed for seed in fixture.seeds if seed not in barred))
        for fixture in _pairs(style, field, history, barred)
    ]


def ranking(history: History, barred: Collection[int] = ()) -> list[int]:
    """Everyone, by the round reached, then the standing in that match, then total score, then seed."""
    reached, scores = {}, Counter[int]()
    for number, matches in enumerate(history):
        for match in matches:
            for position, each in enumerate(outcomes.in_order(match.showings)):
                reached[each.seed] = (-number, each.place is None, position)
                scores[each.seed] += each.score
    return sorted(reached.keys() - set(barred), key=lambda seed: (reached[seed], -scores[seed], seed))


def _pairs(style: str, field: int, history: History, barred: Collection[int]) -> list[Fixture]:
    number = len(history)
    after = rounds(style, field) - number - 1
    if style == GROUPS and number < groups.rounds(field):
        schedules = enumerate(map(groups.all_play_all, groups.draw(field)))
        return [
            Fixture(pair, after, group)
            for group, schedule in schedules
            if number < len(schedule)
            for pair in schedule[number]
        ]
    if style == GROUPS and number == groups.rounds(field):
        tables = groups.tables(field, chain(*history), barred)
        return [
            Fixture(tuple(tables[group][place].seed for group, place in sides), after)
            for sides in groups.crossings(len(tables))
        ]
    if not history:
        return [Fixture(pair, after) for pair in brackets.first_round(field)]
    return [Fixture(pair, after) for pair in brackets.pair_up([match.winners for match in history[-1]])]


def _fields(style: str, places: int) -> range:
    return range(FIELDS[style].start, places + 1)
