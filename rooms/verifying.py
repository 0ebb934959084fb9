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


class MatchResult(Shape):
    outcome: Literal["finished", "void"]
    over_ms: Whole
    outage_ms: Whole | None = None


class Match(Shape):
    match: MatchTerms
    result: MatchResult


def match(record: dict[str, Any], game: Verifier) -> str:
    played, stated = runs.play(record, game), shaped(Match, record)
    tickets = game.check_stakes(record)
    if tickets is None:
        tickets = stated.match.pot_units // UNITS_PER_TICKET // len(played)
    # An event holds the money of its matches.
    pot_units = tickets * UNITS_PER_TICKET * len(played) if record["mode"] in ("duel", "multiplayer") else 0
    agree("match", record["match"], {"pot_units": pot_units})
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
    return f"A match of {len(played)}, won by {winners} with {score} points."
