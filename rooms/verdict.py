"""Who wins a match: a pure function of its runs. Events count by their times, whoever noticed them first."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import groupby
from typing import Any

from engine import shares
from engine.rules import QUIT, Fold, SharedRules, Standing

# Of the rules, as records give it. In version 1 a life left counted for every place, not only the first.
VERSION = 2
PODIUM_FROM = 5  # seats


class Reason(StrEnum):
    DURATION = "duration"
    ALL_STOPPED = "all_stopped"
    OUTRIGHT = "outright"  # whoever still played would have won by quitting


@dataclass(frozen=True)
class Terms:
    duration_ms: int
    places: int = 1  # how many go through
    plays_on: bool = False  # a decided match goes on, for score
    version: int = VERSION


@dataclass(frozen=True)
class Verdict:
    reason: Reason
    decided_ms: int
    over_ms: int  # later than `decided_ms` only if the match plays on
    standings: tuple[Standing, ...]  # by seat, when it was decided
    places: list[int]
    paid_places: int = 1

    @property
    def winners(self) -> list[int]:
        return [seat for seat, place in enumerate(self.places) if place == 1]

    @property
    def paid(self) -> list[int]:
        """The seats that get a prize, the best first."""
        ranking = sorted(range(len(self.places)), key=self.places.__getitem__)
        return ranking[: self.paid_places] if self.paid_places > 1 else self.winners

    def prizes_units(self, pot_units: int) -> list[int]:
        """By seat."""
        weights = shares.PODIUM[: self.paid_places] if self.paid_places > 1 else [1] * len(self.paid)
        won = dict(zip(self.paid, shares.split(pot_units, weights), strict=True))
        return [won.get(seat, 0) for seat in range(len(self.places))]


def decide(runs: Sequence[Fold[Any]], match: Terms, until_ms: int) -> Verdict | None:
    """None if the match was not over by `until_ms`. All that happens in one millisecond happens together."""
    last_ms = min(until_ms, match.duration_ms)
    verdict = None
    for at_ms, standings in _timeline(runs, last_ms):
        anyone_plays = any(each.playing for each in standings)
        if verdict is None and not anyone_plays:
            verdict = Verdict(Reason.ALL_STOPPED, at_ms, at_ms, standings, _places(standings, match))
        elif verdict is None and _is_outright(standings, match):
            verdict = Verdict(Reason.OUTRIGHT, at_ms, at_ms, standings, _places(standings, match))
        if verdict and not (match.plays_on and anyone_plays):
            return replace(verdict, over_ms=at_ms)
    if until_ms < match.duration_ms:
        return None
    verdict = verdict or Verdict(Reason.DURATION, last_ms, last_ms, standings, _places(standings, match))
    return replace(verdict, over_ms=last_ms)


def paid_places(seats: int, pot_units: int, *, has_podium: bool) -> int:
    return len(shares.PODIUM) if has_podium and pot_units and seats >= PODIUM_FROM else 1


def decide_shared(log: Fold[Any], paid_places: int = 1) -> Verdict | None:
    """The rules of a shared log rank its seats themselves. A podium has no place for those who quit."""
    assert isinstance(log.rules, SharedRules)
    if (places := log.rules.places(log.state)) is None:
        return None
    standings = tuple(log.rules.standing(log.state, seat) for seat in range(len(places)))
    paid_places = max(1, min(paid_places, sum(each.ending != QUIT for each in standings)))
    return Verdict(Reason.OUTRIGHT, standings[0].at_ms, standings[0].at_ms, standings, places, paid_places)


def decide_before_outage(runs: Sequence[Fold[Any]], match: Terms, outage_ms: int) -> Verdict | None:
    """A match that was decided by then stands, and is over then at the latest. One played alone does not."""
    if verdict := decide(runs, match, outage_ms):
        return verdict
    verdict = decide(runs, replace(match, plays_on=False), outage_ms)
    return replace(verdict, over_ms=outage_ms) if verdict and len(runs) > 1 else None


def _merit(standing: Standing) -> tuple[bool, int]:
    return standing.lives > 0, standing.score


def _ranks(standings: Sequence[Standing], match: Terms) -> list[tuple[bool, int]]:
    """The first place needs a life left, if anyone has one. The others go by score alone."""
    if match.version == 1:
        return [_merit(each) for each in standings]
    best = max(_merit(each) for each in standings)
    return [(_merit(each) == best, each.score) for each in standings]


def _places(standings: Sequence[Standing], match: Terms) -> list[int]:
    """By seat, from 1. Equals share the better place."""
    ranks = _ranks(standings, match)
    return [1 + sum(other > own for other in ranks) for own in ranks]


def _is_outright(standings: Sequence[Standing], match: Terms) -> bool:
    ranks = _ranks(standings, match)
    weakest = min(rank for rank, each in zip(ranks, standings, strict=True) if each.playing)
    return sum(rank >= weakest for rank in ranks) <= match.places


def _timeline(runs: Sequence[Fold[Any]], last_ms: int) -> Iterator[tuple[int, tuple[Standing, ...]]]:
    histories = [run.at(last_ms).history() for run in runs]
    standings = [history[0] for history in histories]
    changes = [
        (standing.at_ms, seat, standing)
        for seat, history in enumerate(histories)
        for standing in history
        if standing.at_ms <= max(0, last_ms)
    ]
    for at_ms, together in groupby(sorted(changes, key=lambda change: change[0]), lambda change: change[0]):
        for _, seat, standing in together:
            standings[seat] = standing
        yield at_ms, tuple(standings)
