"""Whole tournaments on paper: the pure rules, results at random, and the record that they would leave."""

from tournaments import outcomes
from tournaments.outcomes import Played, Showing
from tournaments.style import Lineup


def won(winner, loser):
    return Played((Showing(winner, 1), Showing(loser, 2)), (winner,))


def tied(one, other):
    return Played((Showing(one, 1), Showing(other, 1)), ())


def bye(seed):
    return Played((Showing(seed, 1),), (seed,))


class Paper:
    def __init__(self, style, field, chance, absent=0):
        self.style, self.field, self.chance, self.absent = style, field, chance, absent
        self.history, self.draws = [], []

    def draw(self, barred=(), playing=0):
        """Draws a round and plays it."""
        lineup = Lineup(self.field, set(barred), playing)
        fixtures = self.style.next_round(lineup, self.history)
        seeds = [seed for fixture in fixtures for seed in fixture.seeds]
        assert len(seeds) == len(set(seeds) & set(lineup.free))
        if fixtures or not self.style.is_timed:
            self.draws.append({"field": self.field, "free": lineup.free, "playing": playing})
        if fixtures:
            self.history.append([self._play(fixture) for fixture in fixtures])
        return fixtures

    def _play(self, fixture):
        if len(fixture.seeds) == 1:
            return bye(*fixture.seeds)
        chance = self.chance
        showings = tuple(
            Showing(seed)
            if chance.random() < self.absent
            else Showing(seed, *(chance.randint(1, 3) for _ in "123"))
            for seed in fixture.seeds
        )
        may_draw = self.style.may_draw(fixture.group)
        return Played(showings, outcomes.winners(showings, self.style.advancing, may_draw=may_draw))

    @property
    def matches(self):
        return [match for matches in self.history for match in matches if len(match.seeds) > 1]

    def record(self, name, disqualified=()):
        """Of a free event with no prize."""
        matches = [
            {
                "round": number,
                "game": None,
                "record": None,
                "players": [_side(each, match) for each in match.showings],
            }
            for number, matches in enumerate(self.history)
            for match in matches
        ]
        tournament = {"status": "finished", "seeds": [f"0x{seed}" for seed in range(1, self.field + 1)]}
        tournament |= {"disqualified": sorted(disqualified), "passed_over": sorted(disqualified)}
        return {
            "format": "find-it-first/event",
            "version": 3,
            "only_tournament": None,
            "style": name,
            "rounds": getattr(self.style, "wanted_rounds", 0),
            "shares": list(self.style.shares),
            "tickets": 0,
            "tour_percent": 0,
            **{name: [] for name in ("added", "disqualified", "voided", "prizes")},
            "tournaments": [tournament | {"draws": self.draws, "matches": matches}],
        }


def _side(showing, match):
    return vars(showing) | {"outcome": "won" if showing.seed in match.winners else "lost", "fee_units": 0}
