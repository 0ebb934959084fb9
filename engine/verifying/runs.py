"""Playing a record's runs again, whatever its game and its mode."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import ConfigDict, Field

from engine import seeds
from engine.rules import CLOSE, Fold, IllegalMove, Loadout, Move, Rules, SharedRules
from engine.verifying.reading import LARGEST, Disagreement, Shape, Unreadable, agree, shaped

Whole = Annotated[int, Field(ge=0, le=LARGEST)]
# Free games that deal again what was dealt before, so their player's bytes are not in the seed.
REPEATING_MODES = ("ghost", "puzzle")


class Contributor(Shape):
    bytes: str = Field(pattern="^[0-9a-f]{32}$")


class Seeded(Shape):
    secret: str = Field(pattern="^[0-9a-f]{64}$")
    players: list[Contributor] = Field(min_length=1, max_length=1000)


class Repeated(Shape):
    seed_bytes: str = Field(pattern="^([0-9a-f]{32})+$", max_length=32_000)


class Entry(Shape):
    model_config = ConfigDict(extra="allow")
    __pydantic_extra__: dict[str, Whole | None] = Field(init=False)

    kind: str = Field(pattern="^[a-z_]{1,10}$")
    at_ms: Whole


class Log(Shape):
    moves: list[Entry] = Field(min_length=1)


class Logs(Shape):
    players: list[Log]


class Begun(Shape):
    rules_version: int
    terms: dict[str, Whole | None]


@dataclass(frozen=True)
class Run:
    first: Any
    moves: list[Move]
    before_close: Fold[Any]
    final: Fold[Any]


class Verifier:
    """What `fif verify` knows of a game. One whose seats all begin alike needs no subclass."""

    score_scale = 1
    has_podium = False
    fouls: Mapping[str, str] = {}
    # The checks of the modes that only this game has.
    modes: Mapping[str, Callable[[dict[str, Any], "Verifier"], str]] = {}

    def __init__(self, key: str, rules: Rules[Any]) -> None:
        self.key, self.rules = key, rules

    def first_states(self, record: dict[str, Any], seed: bytes) -> list[Any]:
        begun = shaped(Begun, record)
        if begun.rules_version != self.rules.version:
            raise Unreadable(
                f"The record's rules have version {begun.rules_version}, not {self.rules.version}."
            )
        count = len(record["players"])
        seats: list[Loadout] = [{}] * (count if isinstance(self.rules, SharedRules) else 1)
        try:
            return [self.rules.begin(seed, begun.terms, seats)] * count
        except (KeyError, TypeError, ValueError):
            raise Disagreement("terms: no game can begin with these.") from None

    def check_stakes(self, record: dict[str, Any]) -> int | None:
        """Check the terms of a game for tickets. Return each seat's stake, if the loadouts show it."""
        return None

    def check_chain(self, record: dict[str, Any], url: str, trusted_game: str | None) -> Iterable[str]:
        """Ask a node about a verified record's `chain`, and say what it shows."""
        raise Disagreement("chain: this game has nothing on the chain.")

    def is_training(self, record: dict[str, Any]) -> bool:
        return False

    def is_assisted(self, final: Any) -> bool:
        return False

    def points(self, score: int) -> str:
        return f"{score // self.score_scale:,}" + (f".{score % 100:02}" if self.score_scale == 100 else "")


def seed_of(record: dict[str, Any], word: str = "") -> bytes:
    """`word` is a random word from elsewhere, in hex."""
    game = shaped(Seeded, record)
    secret = bytes.fromhex(game.secret)
    agree("commitment", record.get("commitment"), seeds.commitment(secret))
    added = [player.bytes for player in game.players]
    if record.get("mode") in REPEATING_MODES:
        added = [shaped(Repeated, record).seed_bytes]
    seed = seeds.game_seed(secret, map(bytes.fromhex, [*added, word] if word else added))
    agree("seed", record.get("seed"), seed.hex())
    return seed


def play(record: dict[str, Any], game: Verifier) -> list[Run]:
    """Every player's whole log, each move of which the rules must allow."""
    firsts = game.first_states(record, seed_of(record))
    return [
        _play(f"players[{seat}].moves", game, first, log.moves)
        for seat, (first, log) in enumerate(zip(firsts, shaped(Logs, record).players, strict=True))
    ]


def play_together(record: dict[str, Any], game: Verifier) -> Fold[Any]:
    """The checked log that all seats share."""
    first = game.first_states(record, seed_of(record))[0]
    final = _play("moves", game, first, shaped(Log, record).moves, is_shared=True).final
    seats = range(len(record["players"]))
    agree("players", record["players"], [game.rules.outcome(final.state, seat) for seat in seats])
    return final


def check_outcomes(record: dict[str, Any], finals: Sequence[Fold[Any]]) -> None:
    agree("players", record["players"], [final.rules.outcome(final.state) for final in finals])


def play_alone(record: dict[str, Any], game: Verifier) -> Fold[Any]:
    """The checked run of a game for one."""
    runs = play(record, game)
    if len(runs) != 1:
        raise Disagreement(f"players: the record has {len(runs)}, but this mode is for one.")
    check_outcomes(record, [runs[0].final])
    return runs[0].final


def solo(record: dict[str, Any], game: Verifier) -> str:
    final, is_training = play_alone(record, game), game.is_training(record)
    if record["version"] >= 2:
        is_training |= record.get("is_training") is True or record["mode"] in REPEATING_MODES
        agree("is_training", record.get("is_training"), is_training)
    agree("result", record.get("result"), {"ranked": not (is_training or game.is_assisted(final.state))})
    return f"Solo: {game.points(final.standing.score)} points."


def _play(where: str, game: Verifier, first: Any, entries: list[Entry], *, is_shared: bool = False) -> Run:
    moves = []
    for each in entries:
        args = dict(each.model_extra or {})
        moves.append(Move(each.kind, each.at_ms, args, args.pop("seat", None) if is_shared else None))
    before = fold = Fold.of(game.rules, first)
    for number, move in enumerate(moves):
        if (move.kind == CLOSE) != (number == len(moves) - 1):
            raise Disagreement(f"{where}[{number}]: a log ends with its one “close”.")
        try:
            before, fold = fold, fold.plus(move)
        except IllegalMove as illegal:
            why = f", as {game.fouls[illegal.foul]}" if illegal.foul in game.fouls else f" ({illegal.foul})"
            raise Disagreement(f"{where}[{number}]: the rules refuse this {move.kind}{why}.") from None
    return Run(first, moves, before, fold)
