"""What `fif verify` checks of a match."""

from typing import Any, Literal

from pydantic import Field

from engine.rules import closed_at
from engine.verifying import runs
from engine.verifying.reading import Disagreement, Shape, agree, shaped
from engine.verifying.runs import Verifier, Whole
from rooms import verdict

UNITS_PER_TICKET = 10**6


class MatchTerms(Shape):
    duration_ms: Whole
    places: int = Field(ge=1, le=1000)
    plays_on: bool
    pot_units: Whole
    is_free: bool = False
    paid_places: int = 1


class MatchResult(Shape):
    outcome: Literal["finished", "void"]
    over_ms: Whole
    outage_ms: Whole | None = None


class Match(Shape):
    match: MatchTerms
    result: MatchResult


def match(record: dict[str, Any], game: Verifier) -> str:
    played, stated = runs.play(record, game), shaped(Match, record)
    pot_units = _check_pot(record, game, stated)
    terms = verdict.Terms(
        stated.match.duration_ms, stated.match.places, stated.match.plays_on, record["version"]
    )
    states, outage_ms = [run.before_close for run in played], stated.result.outage_ms
    if outage_ms is None or terms.version == 1:
        decided = verdict.decide(states, terms, terms.duration_ms)
    else:
        decided = verdict.decide_before_outage(states, terms, outage_ms)
    if decided is None:
        raise Disagreement("result.outage_ms: the match was not decided by then.")
    is_void = stated.result.outcome == "void"
    over_ms = stated.result.over_ms if is_void else decided.over_ms
    runs.check_outcomes(record, [closed_at(game.rules, run.first, run.moves, over_ms) for run in played])
    if is_void:
        return "A void match: nobody won."
    return _check_verdict(record, game, decided, pot_units)


def shared_match(record: dict[str, Any], game: Verifier) -> str:
    final, stated = runs.play_together(record, game), shaped(Match, record)
    pot_units = _check_pot(record, game, stated)
    if stated.result.outcome == "void":
        return "A void match: nobody won."
    paid_places = verdict.paid_places(len(record["players"]), pot_units, has_podium=game.has_podium)
    agree("match.paid_places", stated.match.paid_places, paid_places)
    if (decided := verdict.decide_shared(final, paid_places)) is None:
        raise Disagreement("moves: they end before the match is decided.")
    return _check_verdict(record, game, decided, pot_units)


def _check_pot(record: dict[str, Any], game: Verifier, stated: Match) -> int:
    count, tickets = len(record["players"]), game.check_stakes(record)
    if tickets is None:
        tickets = stated.match.pot_units // UNITS_PER_TICKET // count
    # An event holds the money of its matches.
    has_pot = record["mode"] in ("duel", "multiplayer") and not stated.match.is_free
    agree("match", record["match"], {"pot_units": tickets * UNITS_PER_TICKET * count * has_pot})
    return stated.match.pot_units


def _check_verdict(record: dict[str, Any], game: Verifier, decided: verdict.Verdict, pot_units: int) -> str:
    expected = {
        "reason": decided.reason.value,
        "decided_ms": decided.decided_ms,
        "over_ms": decided.over_ms,
        "places": decided.places,
        "prizes_units": decided.prizes_units(pot_units),
    }
    agree("result", record["result"], expected)
    winners = " and ".join(f"player {seat + 1}" for seat in decided.winners)
    score = game.points(decided.standings[decided.winners[0]].score)
    return f"A match of {len(decided.places)}, won by {winners} with {score} points."
