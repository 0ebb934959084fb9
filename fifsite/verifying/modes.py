"""Each mode's verdict. A new mode is one function and a line in `MODES`, as in static/fairplay/modes.js.

A function raises `Disagreement`, or returns the outcome in a sentence.
"""

from collections.abc import Callable
from typing import Any, Literal

from pydantic import Field
from rfc8785 import CanonicalizationError

from fifsite.verifying import arcade, runs
from fifsite.verifying.reading import Disagreement, Shape, Unreadable, agree, quoted, shaped
from fifsite.verifying.runs import Whole
from game import rules
from game.fairplay import transcript
from game.rules.highscore import tickets_opened
from game.stakes import shares
from rooms import verdict

UNITS_PER_TICKET = 10**6


def verify(record: Any) -> str:
    if not isinstance(record, dict) or record.get("format") != transcript.FORMAT:
        raise Unreadable(f'This is JSON, but not a record: it has no "format": "{transcript.FORMAT}".')
    if type(version := record.get("version")) is not int or version not in transcript.KNOWN_VERSIONS:
        raise Unreadable(f"The record has version {quoted(version)}; this program knows 1 and 2.")
    if not isinstance(mode := record.get("mode"), str) or mode not in MODES:
        raise Unreadable(f"The record has the mode {quoted(mode)}; this program knows {', '.join(MODES)}.")
    outcome = MODES[mode](record)
    # Last, since the checks above can say what is wrong, and this one only that something is.
    try:
        checksum = transcript.checksum(record)
    except CanonicalizationError:
        raise Disagreement("checksum: the record holds a number that no record can have.") from None
    if record.get("checksum") != checksum:
        raise Disagreement(
            "checksum: the game is a possible one, but a field was changed after it was written."
        )
    return outcome


def points(hundredths: int) -> str:
    return f"{hundredths // 100:,}.{hundredths % 100:02}"


def solo(record: dict[str, Any]) -> str:
    final = runs.play_alone(record)
    is_custom = record["first_difficulty"] != rules.FIRST_DIFFICULTY or record["fixed_clock_s"] is not None
    is_training = is_custom
    if record["version"] >= 2:
        is_training = is_custom or record.get("is_training") is True
        agree("is_training", record.get("is_training"), is_training)
    agree("result", record.get("result"), {"ranked": not (is_training or final.is_assisted)})
    return f"Solo: {points(final.score)} points."


class HighScoreResult(Shape):
    outcome: Literal["won", "lost", "forfeit", "void", "unplayed"]
    record_to_beat: Whole | None
    tickets_assigned: Whole
    prize_units: Whole


class HighScore(Shape):
    result: HighScoreResult


def high_score(record: dict[str, Any]) -> str:
    final, stated = runs.play_alone(record), shaped(HighScore, record).result
    runs.check_standard_terms(record)
    lives = stated.tickets_assigned * rules.LIVES_PER_TICKET
    agree("players[0]", record["players"][0], {"lives": lives, "boosts": 0, "hints": 0})
    opened = tickets_opened(stated.tickets_assigned, final.lives)
    expected: dict[str, Any]
    if stated.outcome in ("won", "lost"):
        if stated.record_to_beat is None:
            raise Disagreement("result.record_to_beat: a run that was judged has one.")
        expected = {
            "outcome": "won" if final.score > stated.record_to_beat else "lost",
            "tickets_opened": opened,
        }
    else:
        expected = {"record_to_beat": None, "tickets_opened": opened if stated.outcome == "forfeit" else 0}
    agree("result", record["result"], expected | ({} if stated.outcome == "won" else {"prize_units": 0}))
    return f"High Score: {points(final.score)} points, {stated.outcome}."


class MatchTerms(Shape):
    duration_ms: Whole
    places: int = Field(ge=1, le=1000)
    plays_on: bool


class MatchResult(Shape):
    outcome: Literal["finished", "void"]
    over_ms: Whole
    outage_ms: Whole | None = None


class Match(Shape):
    match: MatchTerms
    result: MatchResult


def match(record: dict[str, Any]) -> str:
    played, stated = runs.play(record), shaped(Match, record)
    runs.check_standard_terms(record)
    tickets = played[0].terms.lives // rules.LIVES_PER_TICKET
    agree("players", record["players"], [{"lives": tickets * rules.LIVES_PER_TICKET}] * len(played))
    # An event holds the money of its matches.
    pot_units = tickets * UNITS_PER_TICKET * len(played) if record["mode"] in ("duel", "multiplayer") else 0
    agree("match", record["match"], {"pot_units": pot_units})
    terms = verdict.Format(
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
    runs.check_outcomes(record, [verdict.run_until(run.terms, run.moves, over_ms) for run in played])
    if is_void:
        return "A void match: nobody won."
    won = dict(zip(decided.winners, shares.split(pot_units, [1] * len(decided.winners)), strict=True))
    expected = {
        "reason": decided.reason.value,
        "decided_ms": decided.decided_ms,
        "over_ms": decided.over_ms,
        "places": decided.places,
        "prizes_units": [won.get(seat, 0) for seat in range(len(played))],
    }
    agree("result", record["result"], expected)
    winners = " and ".join(f"player {seat + 1}" for seat in won)
    score = points(decided.standings[decided.winners[0]].score)
    return f"A match of {len(played)}, won by {winners} with {score} points."


MODES: dict[str, Callable[[dict[str, Any]], str]] = {
    "solo": solo,
    "highscore": high_score,
    "duel": match,
    "multiplayer": match,
    "tournament": match,
    "tour": match,
    "daily": arcade.daily_play,
    "daily_round": arcade.daily_round,
    "potato": arcade.hot_potato,
    "pool": arcade.pool,
}
