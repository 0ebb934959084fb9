"""The public record of a finished game. docs/records.md describes the format and its versions."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from game import rules
from game.rules.dealing import PLAYER_BYTES
from game.runs import log
from game.runs.models import Game, Mode, Record, Run
from wallet.bridge.models import Attestation

FORMAT = "find-it-first/record"
VERSION = 1


@dataclass(frozen=True)
class Part:
    run: Run
    final: rules.RunState
    address: str | None = None


def store(game: Game, parts: Sequence[Part], *, verdict: dict[str, Any], **terms: Any) -> Record:
    """Kept as text, because its hash is of these very bytes. A staked game's hash goes on the chain."""
    content = {
        "format": FORMAT,
        "version": VERSION,
        "id": str(game.uid),
        "mode": game.mode,
        "started_at": game.instant(0).isoformat(),
        "commitment": game.commitment,
        "secret": bytes(game.secret).hex(),
        "bank": {"name": game.edition.bank.slug, "edition": game.edition.number, "size": game.edition.size},
        "first_difficulty": game.first_difficulty,
        "fixed_clock_s": game.fixed_clock_s,
        **terms,
        "players": [_player(part) for part in parts],
        "result": verdict,
    }
    text = json.dumps(content, separators=(",", ":"))
    record = Record.objects.create(game=game, text=text, sha256=hashlib.sha256(text.encode()).hexdigest())
    if game.mode != Mode.SOLO:
        Attestation.objects.create(record_hash=record.sha256)
    return record


def _player(part: Part) -> dict[str, Any]:
    run, final = part.run, part.final
    return {
        "address": part.address,
        "bytes": bytes(run.player_bytes or bytes(PLAYER_BYTES)).hex(),
        "lives": run.lives,
        "boosts": run.boosts,
        "hints": run.hints,
        "moves": [_move(move) for move in log.moves_of(run)],
        "result": {
            "score": final.score,
            "level": final.current.difficulty,
            "lives_left": final.lives,
            "ending": final.ending,
            "ended_ms": final.at_ms,
        },
    }


def _move(move: rules.Move) -> dict[str, Any]:
    slots = {"top": move.top, "bottom": move.bottom} if move.kind is rules.MoveKind.DROP else {}
    return {"kind": move.kind, "at_ms": move.at_ms, **slots}
