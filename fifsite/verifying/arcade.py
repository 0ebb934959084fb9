"""The verdicts of the Daily Round, Hot Potato and spectator pools."""

from typing import Any, Literal

from pydantic import Field

from arcade.rules import daily, pools, potato, tally
from fifsite.verifying import runs
from fifsite.verifying.reading import Disagreement, Shape, agree, shaped
from fifsite.verifying.runs import Whole


class PlayResult(Shape):
    outcome: Literal["counted", "void", "unplayed"]
    round: Whole


class Play(Shape):
    result: PlayResult


def daily_play(record: dict[str, Any]) -> str:
    final, stated = runs.play_alone(record), shaped(Play, record).result
    runs.check_standard_terms(record)
    agree("players[0]", record["players"][0], {"lives": daily.LIVES, "boosts": 0, "hints": 0})
    if final.at_ms > daily.PLAY_MS:
        raise Disagreement("players[0].result.ended_ms: a play lasts at most 60 seconds.")
    if final.ending == "closed" and final.at_ms < daily.PLAY_MS and stated.outcome == "counted":
        raise Disagreement("result.outcome: a play that the server cut short does not count.")
    return f"A play of Daily Round {stated.round}: {final.score / 100:,.2f} points, {stated.outcome}."


class Scored(Shape):
    score: Whole


class Entrant(Shape):
    total: Whole
    reached_ms: Whole
    plays: list[Scored]


class Round(Shape):
    round: Whole
    pot_units: Whole
    service_percent: int = Field(ge=0, le=daily.MOST_SERVICE_PERCENT)
    players: list[Entrant] = Field(min_length=1)


def daily_round(record: dict[str, Any]) -> str:
    day = shaped(Round, record)
    agree(
        "players",
        record["players"],
        [{"total": sum(play.score for play in each.plays)} for each in day.players],
    )
    order = [(-each.total, each.reached_ms) for each in day.players]
    if order != sorted(order):
        raise Disagreement("players: they are not in order of total, and then of who reached it first.")
    split = daily.split(day.pot_units, [each.total for each in day.players], day.service_percent)
    agree("result", record.get("result"), vars(split))
    return f"Daily Round {day.round}: the pot went to the first {len(split.prizes_units)} of {len(order)}."


class Holder(Shape):
    hands: int = Field(ge=1, le=potato.MOST_HANDS)


class TableMove(Shape):
    kind: Literal["drop", "shuffle", "explode", "pause", "resume"]
    at_ms: Whole
    seat: Whole | None = None
    top: Whole | None = None
    bottom: Whole | None = None
    to: Whole | None = None


class TableResult(Shape):
    outcome: Literal["won", "void"]


class Table(Shape):
    bank: runs.Bank
    hand_units: Whole
    players: list[Holder] = Field(min_length=2)
    moves: list[TableMove]
    result: TableResult


class Order(Shape):
    is_ordered: bool


def hot_potato(record: dict[str, Any]) -> str:
    seed, table = runs.seed_of(record), shaped(Table, record)
    agree("record", record, {"first_difficulty": 8, "fixed_clock_s": None})
    hands, is_ordered = [each.hands for each in table.players], False
    if record["version"] >= 2:
        is_ordered = shaped(Order, record).is_ordered
        if len(set(hands)) > 1:
            raise Disagreement("players: all at a table have the same number of hands.")
    terms = potato.Terms(seed, table.bank.size, potato.owners_of(hands), is_ordered)
    moves = [
        potato.Move(potato.Kind(each.kind), each.at_ms, each.seat, each.top, each.bottom, each.to)
        for each in table.moves
    ]
    state = potato.begin(terms)
    for number, move in enumerate(moves):
        try:
            state = potato.apply(terms, state, move)
        except potato.IllegalMove as illegal:
            raise Disagreement(
                f"moves[{number}]: the rules refuse this {move.kind} ({illegal.foul})."
            ) from None
    is_void = table.result.outcome == "void"
    if state.winner is None and not is_void:
        raise Disagreement("moves: they end while two players still have a hand.")
    pot_units = table.hand_units * len(terms.owners)
    agree("result", record["result"], tally.verdict(terms, moves, pot_units=pot_units, is_void=is_void))
    if is_void or state.winner is None:
        return "A void Hot Potato: nobody won."
    return (
        f"Hot Potato for {len(table.players)}, won by player {state.winner + 1} after {state.passes} passes."
    )


class Bet(Shape):
    seat: Whole
    units: int = Field(ge=1)


class PoolResult(Shape):
    outcome: Literal["paid", "walkover", "void", "nobody", "everybody"]
    winner: Whole | None


class Pool(Shape):
    bets: list[Bet] = Field(min_length=1)
    result: PoolResult


def pool(record: dict[str, Any]) -> str:
    stated = shaped(Pool, record)
    wagers, winner = [pools.Wager(each.seat, each.units) for each in stated.bets], stated.result.winner
    gains = pools.gains(wagers, winner)
    if winner is None:
        outcome = "walkover" if stated.result.outcome == "walkover" else "void"
    else:
        outcome = "paid" if any(gains) else "everybody" if wagers[0].seat == winner else "nobody"
    agree("result", record["result"], {"outcome": outcome, "gains_units": gains})
    return f"A pool of {len(wagers)} bets, {'paid out' if any(gains) else 'returned in full'}."
