"""What `fif verify` knows of Hot Potato."""

from collections.abc import Iterable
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


class Seated(Shape):
    bank: Bank
    players: list[Holder] = Field(min_length=2)


class Table(Seated):
    hand_units: Whole
    moves: list[TableMove]
    result: TableResult


class Order(Shape):
    is_ordered: bool


class Draw(Shape):
    id: Whole
    contract: str = Field(pattern="^0x[0-9a-fA-F]{40}$")
    word: str = Field(pattern="^[0-9a-f]{64}$")


class OnChain(Order):
    id: str = Field(pattern="^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$")
    version: Literal[2]
    chain: Draw


def hot_potato(record: dict[str, Any], game: Verifier) -> str:
    word = shaped(OnChain, record).chain.word if "chain" in record else ""
    seed, table = runs.seed_of(record, word), shaped(Table, record)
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
    drawn = f" Its seed includes the random word {word}." if word else ""
    if is_void or state.winner is None:
        return f"A void Hot Potato: nobody won.{drawn}"
    won = f"won by player {state.winner + 1} after {state.passes} passes"
    return f"Hot Potato for {len(table.players)}, {won}.{drawn}"


class HotPotato(Verifier):
    score_scale = 100
    modes = {"potato": hot_potato}

    def first_states(self, record: dict[str, Any], seed: bytes) -> list[Any]:
        """Of an event's match."""
        match = shaped(Seated, record)
        agree("record", record, {"mode": "tournament", "first_difficulty": 8, "fixed_clock_s": None})
        terms = {"bank_size": match.bank.size, "is_ordered": True, "is_match": True}
        return [RULES.begin(seed, terms, [{"lives": match.players[0].hands}] * len(match.players))]

    def check_chain(self, record: dict[str, Any], url: str, trusted_game: str | None) -> Iterable[str]:
        from game.potato.chain import node  # Only here, since web3 takes a second to import.

        return node.check(record, url, trusted_game)


VERIFIER = HotPotato(potato.KEY, RULES)
