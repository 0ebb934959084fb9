"""What `fif verify` knows of the picture game and of High Score."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal

from pydantic import Field

from engine.verifying import runs
from engine.verifying.reading import LARGEST, Disagreement, Shape, agree, shaped
from engine.verifying.runs import Verifier, Whole
from game import rules
from game.rules.adapter import RULES
from game.rules.highscore import tickets_opened

FOULS: Mapping[str, str] = {
    rules.Foul.OVER: "the run was over by then",
    rules.Foul.OUT_OF_ORDER: "it is earlier than what came before it",
    rules.Foul.LOCKED: "moves were locked after a wrong drop",
    rules.Foul.TOO_SOON: "it is within 250 ms of the last shuffle",
    rules.Foul.NO_SUCH_SLOT: "a drop needs two slots from 0 to 5",
    rules.Foul.NO_POWER_UP: "the run had no such power-up left",
    rules.Foul.ALREADY_USED: "that power-up was already in use",
}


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
    tiers: list[Annotated[int, Field(ge=1)]] = Field(default=[], max_length=10)


class Dealt(Shape):
    bank: Bank
    first_difficulty: int = Field(ge=rules.DECK_SIZE, le=LARGEST)
    fixed_clock_s: Annotated[int, Field(ge=1, le=86_400)] | None
    players: list[Player]


class HighScoreResult(Shape):
    outcome: Literal["won", "lost", "forfeit", "void", "unplayed"]
    record_to_beat: Whole | None
    tickets_assigned: Whole
    prize_units: Whole


class HighScore(Shape):
    result: HighScoreResult


def high_score(record: dict[str, Any], game: Verifier) -> str:
    final, stated = runs.play_alone(record, game).state, shaped(HighScore, record).result
    game.check_stakes(record)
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
    return f"High Score: {game.points(final.score)} points, {stated.outcome}."


class Pictures(Verifier):
    score_scale = 100
    fouls = FOULS
    modes = {"highscore": high_score}

    def first_states(self, record: dict[str, Any], seed: bytes) -> list[Any]:
        game = shaped(Dealt, record)
        if game.bank.tiers and sum(game.bank.tiers) != game.bank.size:
            raise Disagreement("bank.tiers: they do not add up to the bank's size.")
        terms = {
            "bank_size": game.bank.size,
            "tiers": game.bank.tiers,
            **game.model_dump(include={"first_difficulty", "fixed_clock_s"}),
        }
        return [RULES.begin(seed, terms, [each.model_dump(exclude={"moves"})]) for each in game.players]

    def check_stakes(self, record: dict[str, Any]) -> int | None:
        agree("first_difficulty", record["first_difficulty"], rules.FIRST_DIFFICULTY)
        agree("fixed_clock_s", record["fixed_clock_s"], None)
        if record["mode"] == "daily":
            agree("players[0]", record["players"][0], {"lives": 1, "boosts": 0, "hints": 0})
            return None
        tickets: int = record["players"][0]["lives"] // rules.LIVES_PER_TICKET
        agree(
            "players",
            record["players"],
            [{"lives": tickets * rules.LIVES_PER_TICKET}] * len(record["players"]),
        )
        return tickets

    def is_training(self, record: dict[str, Any]) -> bool:
        return record["first_difficulty"] != rules.FIRST_DIFFICULTY or record["fixed_clock_s"] is not None

    def is_assisted(self, final: rules.RunState) -> bool:
        return final.is_assisted


VERIFIER = Pictures(rules.KEY, RULES)
