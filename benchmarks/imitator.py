"""What a program that plays like a fast person wins from simulated people, with and without bounds."""

from dataclasses import dataclass, field
from random import Random
from statistics import mean

from openskill.models import PlackettLuce

from engine.models import Rating
from game import rules
from game.rules.bot import Habits
from rooms.models import RoomSettings
from tests.game.playing import moves_until
from wallet.amounts import UNIT
from wallet.fees import after_fee

PEOPLE, ROOMS, SEEDS = 200, 1000, 20
MATCHES_BEFORE = 4000  # among the people, so that they have ratings
RUNS_EACH, DURATION_S = 12, 60
STAKES = {1: 50, 2: 20, 5: 15, 10: 8, 25: 5, 100: 2}  # tickets, and in how many of 100 rooms

_model = PlackettLuce()


@dataclass(eq=False)
class Account:
    results: list[tuple[bool, int]]  # of runs by the real rules: a life left, and the score
    rating: Rating = field(default_factory=Rating)
    met: set["Account"] = field(default_factory=set)


def measure(habits: Habits) -> dict[str, float]:
    chance = Random("people")
    skills = [Habits(round(2600 * chance.lognormvariate(0, 0.35)), 0.4, 0.1, 0.04) for _ in range(PEOPLE)]
    people, own = [_results(each, chance) for each in skills], _results(habits, chance, 10 * RUNS_EACH)
    ways = {"without_bounds": (False, False), "with_bounds": (True, False), "with_new_accounts": (True, True)}
    figures = dict[str, float]()
    for name, (is_bounded, renews) in ways.items():
        seasons = [_season(people, own, Random(seed), is_bounded, renews) for seed in range(SEEDS)]
        figures[f"imitator_{name}_tickets"] = round(mean(units for units, _ in seasons) / UNIT)
        figures[f"imitator_{name}_matches"] = round(mean(matches for _, matches in seasons))
    return figures


def _season(
    people: list[list[tuple[bool, int]]],
    own: list[tuple[bool, int]],
    chance: Random,
    is_bounded: bool,
    renews: bool,
) -> tuple[int, int]:
    """It joins every room that it may. Return its winnings less its stakes, and its matches."""
    accounts, program, limits = [Account(each) for each in people], Account(own), RoomSettings()
    for _ in range(MATCHES_BEFORE):
        one, other = chance.sample(accounts, 2)
        _play(one, other, chance)
    units = matches = 0
    for tickets in chance.choices(list(STAKES), list(STAKES.values()), k=ROOMS):
        host = chance.choice(accounts)
        is_near = abs(host.rating.cautious_points - program.rating.cautious_points) <= limits.rating_reach
        is_capped = program.rating.games_to_go and tickets > limits.provisional_tickets
        if is_bounded and (is_capped or not (is_near or host in program.met)):
            continue
        share = _play(program, host, chance)
        units, matches = units + after_fee(round(2 * tickets * UNIT * share)) - tickets * UNIT, matches + 1
        if renews and not program.rating.games_to_go:
            program = Account(own)
    return units, matches


def _play(one: Account, other: Account, chance: Random) -> float:
    """Return the first one's share of the pot."""
    results = [chance.choice(each.results) for each in (one, other)]
    places = [1 + (result < max(results)) for result in results]
    teams = [[_model.rating(each.rating.mu, each.rating.sigma)] for each in (one, other)]
    for account, (new,) in zip((one, other), _model.rate(teams, ranks=list(places)), strict=True):
        account.rating.mu, account.rating.sigma = new.mu, new.sigma
        account.rating.games += 1
    one.met.add(other)
    return (places[0] == 1) / places.count(1)


def _results(habits: Habits, chance: Random, count: int = RUNS_EACH) -> list[tuple[bool, int]]:
    results = []
    for _ in range(count):
        terms = rules.Terms(chance.randbytes(32), rules.MAX_DIFFICULTY, 3)
        state = rules.replay(
            terms, list(moves_until(rules.begin(terms), habits, terms.seed.hex(), 1000 * DURATION_S))
        )
        results.append((state.lives > 0, state.score))
    return results
