"""Who wins a match: a pure function of its runs. Events count by their times, whoever noticed them first."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import groupby

from game import rules

# Of the rules, as records give it. In version 1 a life left counted for every place, not only the first.
VERSION = 2


class Reason(StrEnum):
    DURATION = "duration"
    ALL_STOPPED = "all_stopped"
    OUTRIGHT = "outright"  # whoever still played would have won by quitting


@dataclass(frozen=True)
class Format:
    duration_ms: int
    places: int = 1  # how many go through
    plays_on: bool = False  # a decided match goes on, for score
    version: int = VERSION


@dataclass(frozen=True, slots=True)
class Standing:
    lives: int
    score: int = 0
    playing: bool = True

    @property
    def merit(self) -> tuple[bool, int]:
        return self.lives > 0, self.score


@dataclass(frozen=True)
class Verdict:
    reason: Reason
    decided_ms: int
    over_ms: int  # later than `decided_ms` only if the match plays on
    standings: tuple[Standing, ...]  # by seat, when it was decided
    places: list[int]

    @property
    def winners(self) -> list[int]:
        return [seat for seat, place in enumerate(self.places) if place == 1]


def decide(runs: Sequence[rules.RunState], match: Format, until_ms: int) -> Verdict | None:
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


def decide_before_outage(runs: Sequence[rules.RunState], match: Format, outage_ms: int) -> Verdict | None:
    """A match that was decided by then stands, and is over then at the latest. One played alone does not."""
    if verdict := decide(runs, match, outage_ms):
        return verdict
    verdict = decide(runs, replace(match, plays_on=False), outage_ms)
    return replace(verdict, over_ms=outage_ms) if verdict and len(runs) > 1 else None


def run_until(terms: rules.Terms, moves: Sequence[rules.Move], last_ms: int) -> rules.RunState:
    """The run as it counts: closed at the match's last instant, without whatever came after."""
    counted = [move for move in moves if move.at_ms <= last_ms and move.kind is not rules.MoveKind.CLOSE]
    return rules.replay(terms, [*counted, rules.Move(rules.MoveKind.CLOSE, last_ms)])


def _ranks(standings: Sequence[Standing], match: Format) -> list[tuple[bool, int]]:
    """The first place needs a life left, if anyone has one. The others go by score alone."""
    if match.version == 1:
        return [each.merit for each in standings]
    best = max(each.merit for each in standings)
    return [(each.merit == best, each.score) for each in standings]


def _places(standings: Sequence[Standing], match: Format) -> list[int]:
    """By seat, from 1. Equals share the better place."""
    ranks = _ranks(standings, match)
    return [1 + sum(other > own for other in ranks) for own in ranks]


def _is_outright(standings: Sequence[Standing], match: Format) -> bool:
    ranks = _ranks(standings, match)
    weakest = min(rank for rank, each in zip(ranks, standings, strict=True) if each.playing)
    return sum(rank >= weakest for rank in ranks) <= match.places


def _timeline(runs: Sequence[rules.RunState], last_ms: int) -> Iterator[tuple[int, tuple[Standing, ...]]]:
    standings = [Standing(run.terms.lives) for run in runs]
    changes = [(0, seat, standing) for seat, standing in enumerate(standings)] + [
        (at_ms, seat, standing)
        for seat, run in enumerate(runs)
        for at_ms, standing in _history(rules.advance(run, last_ms))
        if at_ms <= last_ms
    ]
    for at_ms, together in groupby(sorted(changes, key=lambda change: change[0]), lambda change: change[0]):
        for _, seat, standing in together:
            standings[seat] = standing
        yield at_ms, tuple(standings)


def _history(run: rules.RunState) -> Iterator[tuple[int, Standing]]:
    lives, score = run.terms.lives, 0
    for each in run.tries:
        if each.ended_ms is not None:
            lives, score = lives - each.timed_out, score + each.points.total
            has_quit = each is run.current and run.ending is rules.Ending.QUIT
            yield each.ended_ms, Standing(lives, score, playing=lives > 0 and not has_quit)
