"""What `fif verify` knows of Hot Potato."""

from typing import Any, Literal

from pydantic import Field

from engine.rules import IllegalMove
from engine.verifying import runs
from engine.verifying.reading import Disagreement, Shape, agree, shaped
from engine.verifying.runs import Verifier, Whole
from game.potato import rules as potato
from game.potato import tally
from game.potato.adapter import RULES
from game.verifying import Bank


class Holder(Shape):
    hands: int = Field(ge=1, le=potato.MAX_HANDS)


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
    bank: Bank
    hand_units: Whole
    players: list[Holder] = Field(min_length=2)
    moves: list[TableMove]
    result: TableResult


class Order(Shape):
    is_ordered: bool


def hot_potato(record: dict[str, Any], game: Verifier) -> str:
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
        except IllegalMove as illegal:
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


class HotPotato(Verifier):
    modes = {"potato": hot_potato}


VERIFIER = HotPotato(potato.KEY, RULES)
