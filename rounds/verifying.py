"""What `fif verify` checks of a daily round and of its plays."""

from typing import Any, Literal

from pydantic import Field

from engine.verifying import runs
from engine.verifying.reading import Disagreement, Shape, agree, shaped
from engine.verifying.runs import Verifier, Whole
from rounds import rules


class PlayResult(Shape):
    outcome: Literal["counted", "void", "unplayed"]
    round: Whole


class Play(Shape):
    result: PlayResult


def daily_play(record: dict[str, Any], game: Verifier) -> str:
    final, stated = runs.play_alone(record, game).standing, shaped(Play, record).result
    game.check_stakes(record)
    if final.at_ms > (play_ms := game.rules.play_ms):
        raise Disagreement(f"players[0].result.ended_ms: a play lasts at most {play_ms // 1000} seconds.")
    if final.ending == "closed" and final.at_ms < play_ms and stated.outcome == "counted":
        raise Disagreement("result.outcome: a play that the server cut short does not count.")
    return f"A play of Daily Round {stated.round}: {game.points(final.score)} points, {stated.outcome}."


class Scored(Shape):
    score: Whole


class Entrant(Shape):
    total: Whole
    reached_ms: Whole
    plays: list[Scored]


class Round(Shape):
    round: Whole
    pot_units: Whole
    service_percent: int = Field(ge=0, le=rules.MAX_SERVICE_PERCENT)
    players: list[Entrant] = Field(min_length=1)


def daily_round(record: dict[str, Any], game: Verifier) -> str:
    day = shaped(Round, record)
    agree(
        "players",
        record["players"],
        [{"total": sum(play.score for play in each.plays)} for each in day.players],
    )
    order = [(-each.total, each.reached_ms) for each in day.players]
    if order != sorted(order):
        raise Disagreement("players: they are not in order of total, and then of who reached it first.")
    split = rules.split(day.pot_units, [each.total for each in day.players], day.service_percent)
    agree("result", record.get("result"), vars(split))
    return f"Daily Round {day.round}: the pot went to the first {len(split.prizes_units)} of {len(order)}."
