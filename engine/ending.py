"""How every game ends: its logs are replayed without a lock, and then its results and record are stored."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from engine import contests, records
from engine.models import Game, Record, Result, Run
from engine.rules import Fold, Move, closed_at
from engine.runs.log import Log, read_cached
from engine.seeds import PLAYER_BYTES


@dataclass(frozen=True)
class Side:
    """One seat's part in a game that is over."""

    final: Log
    result: Result  # unsaved, so that a format can add to it
    entry: dict[str, Any]  # in the record's `players`


def replay(
    run: Run,
    moves: Sequence[Move],
    *,
    address: str | None = None,
    last_ms: int | None = None,
    check: bool = False,
    final: Log | None = None,
) -> Side:
    """`moves` end with the closing entry. Those after `last_ms` are recorded, but do not count.

    With `check`, the play is also checked for signs of a program.
    A caller that has folded the moves already gives that as `final`.
    """
    game, game_type = run.game, run.game.game_type
    rules = game_type.rules
    if final is None and last_ms is None and rules.is_dear:
        final = read_cached(run, at_least=len(moves))
    elif final is None:
        first = run.first_state()
        final = Fold.of(rules, first, moves) if last_ms is None else closed_at(rules, first, moves, last_ms)
    standing = rules.standing(final.state, run.seat)
    fields = {
        "ranked": True,
        "is_free": game.is_free,
        "ending": standing.ending,
        "score": standing.score,
        "level": standing.level,
        "lives_left": standing.lives,
        "ended_at": game.instant(standing.at_ms),
    }
    fields |= game_type.figures(run, moves, final.state)
    result = Result(run=run, game_key=game.game_key, mode=game.mode, player_id=run.player_id, **fields)
    if check:
        result.signs = game_type.signs(run, moves, ended_at=result.ended_at)
    entry = {"address": address, "bytes": bytes(run.player_bytes or bytes(PLAYER_BYTES)).hex()}
    own = {} if game_type.is_shared else {**run.loadout, "moves": [move.written() for move in moves]}
    return Side(final, result, entry | own | rules.outcome(final.state, run.seat))


def record_of(game: Game, sides: Sequence[Side], fields: dict[str, Any]) -> str:
    """The record's text, which needs no lock. `fields` are the format's own part of it."""
    content = {
        "id": str(game.uid),
        "mode": game.mode,
        "started_at": game.instant(0).isoformat(),
        "commitment": game.commitment,
        "secret": bytes(game.secret).hex(),
        "seed": bytes(game.seed or b"").hex(),
        **game.game_type.record_terms(game),
        "players": [side.entry for side in sides],
    }
    if game.seed_bytes is not None:
        content["seed_bytes"] = bytes(game.seed_bytes).hex()
    return records.text_of(content | fields)


def store(game: Game, sides: Sequence[Side], record: str, *, is_void: bool = False, now: datetime) -> Record:
    """The caller holds the contest's lock."""
    for side in sides:
        side.result.ranked &= not is_void
        side.result.save(force_insert=True)
        game.game_type.unequip(side.result.run, side.final.state, is_void=is_void)
    contests.figures_changed.send(Result, now=now)
    return records.store_text(record, game=game)
