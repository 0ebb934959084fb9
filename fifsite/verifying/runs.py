"""Dealing and playing a record's runs again, whatever its mode."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Any, Literal

from pydantic import Field

from fifsite.verifying.reading import LARGEST, Disagreement, Shape, agree, shaped
from game import rules
from game.fairplay import transcript

Whole = Annotated[int, Field(ge=0, le=LARGEST)]
FOULS = {
    rules.Foul.OVER: "the run was over by then",
    rules.Foul.OUT_OF_ORDER: "it is earlier than what came before it",
    rules.Foul.LOCKED: "moves were locked after a wrong drop",
    rules.Foul.TOO_SOON: "it is within 250 ms of the last shuffle",
    rules.Foul.NO_SUCH_SLOT: "a drop needs two slots from 0 to 5",
    rules.Foul.NO_POWER_UP: "the run had no such power-up left",
    rules.Foul.ALREADY_USED: "that power-up was already in use",
}


class Contributor(Shape):
    bytes: str = Field(pattern="^[0-9a-f]{32}$")


class Seeded(Shape):
    secret: str = Field(pattern="^[0-9a-f]{64}$")
    players: list[Contributor] = Field(min_length=1, max_length=1000)


class Move(Shape):
    kind: Literal["drop", "shuffle", "boost", "hint", "quit", "close"]
    at_ms: Whole
    top: Whole | None = None
    bottom: Whole | None = None


class Player(Shape):
    lives: int = Field(ge=1, le=1000)
    boosts: Whole
    hints: Whole
    moves: list[Move] = Field(min_length=1)


class Bank(Shape):
    size: int = Field(ge=rules.DECK_SIZE, le=LARGEST)


class Dealt(Shape):
    bank: Bank
    first_difficulty: int = Field(ge=rules.DECK_SIZE, le=LARGEST)
    fixed_clock_s: Annotated[int, Field(ge=1, le=86_400)] | None
    players: list[Player]


@dataclass(frozen=True)
class Run:
    moves: list[rules.Move]
    before_close: rules.RunState
    final: rules.RunState

    @property
    def terms(self) -> rules.Terms:
        return self.final.terms


def seed_of(record: dict[str, Any]) -> bytes:
    game = shaped(Seeded, record)
    secret = bytes.fromhex(game.secret)
    agree("commitment", record.get("commitment"), rules.commitment(secret))
    seed = rules.game_seed(secret, [bytes.fromhex(player.bytes) for player in game.players])
    agree("seed", record.get("seed"), seed.hex())
    return seed


def play(record: dict[str, Any]) -> list[Run]:
    """Every player's whole log, each move of which the rules must allow."""
    seed, game = seed_of(record), shaped(Dealt, record)
    return [
        _play(
            f"players[{seat}].moves",
            rules.Terms(
                seed,
                game.bank.size,
                each.lives,
                game.first_difficulty,
                game.fixed_clock_s,
                each.boosts,
                each.hints,
            ),
            [rules.Move(rules.MoveKind(move.kind), move.at_ms, move.top, move.bottom) for move in each.moves],
        )
        for seat, each in enumerate(game.players)
    ]


def check_outcomes(record: dict[str, Any], finals: Sequence[rules.RunState]) -> None:
    """Each player's decks, clocks, points and result."""
    agree("players", record["players"], [transcript.outcome(final) for final in finals])


def play_alone(record: dict[str, Any]) -> rules.RunState:
    """The checked run of a game for one."""
    runs = play(record)
    if len(runs) != 1:
        raise Disagreement(f"players: the record has {len(runs)}, but this mode is for one.")
    check_outcomes(record, [runs[0].final])
    return runs[0].final


def check_standard_terms(record: dict[str, Any]) -> None:
    agree("first_difficulty", record["first_difficulty"], rules.FIRST_DIFFICULTY)
    agree("fixed_clock_s", record["fixed_clock_s"], None)


def _play(where: str, terms: rules.Terms, moves: list[rules.Move]) -> Run:
    before = state = rules.begin(terms)
    for number, move in enumerate(moves):
        if (move.kind is rules.MoveKind.CLOSE) != (number == len(moves) - 1):
            raise Disagreement(f"{where}[{number}]: a log ends with its one “close”.")
        try:
            before, state = state, rules.apply(state, move)
        except rules.IllegalMove as illegal:
            raise Disagreement(
                f"{where}[{number}]: the rules refuse this {move.kind}, as {FOULS[illegal.foul]}."
            ) from None
    return Run(moves, before, state)
