"""The public record of a finished game. docs/records.md describes the format and its versions."""

import hashlib
from collections.abc import Sequence
from typing import Any

from django.http import HttpResponse

from game import rules
from game.fairplay import transcript
from game.rules.dealing import PLAYER_BYTES
from game.runs.models import Game, Mode, Record, Run
from wallet.bridge.models import Attestation


def player_entry(
    run: Run, moves: Sequence[rules.Move], final: rules.RunState, address: str | None = None
) -> dict[str, Any]:
    """A player's part of a record. It deals every try again, so build it before taking the ledger's lock."""
    return {
        "address": address,
        "bytes": bytes(run.player_bytes or bytes(PLAYER_BYTES)).hex(),
        "lives": run.lives,
        "boosts": run.boosts,
        "hints": run.hints,
        "moves": [transcript.move(move) for move in moves],
        **transcript.outcome(final),
    }


def store(game: Game, players: Sequence[dict[str, Any]], *, verdict: dict[str, Any], **terms: Any) -> Record:
    """Kept as text, because its hash is of these very bytes. A staked game's hash goes on the chain.

    `terms` are the mode's own fields.
    """
    content = {
        "id": str(game.uid),
        "mode": game.mode,
        "started_at": game.instant(0).isoformat(),
        "commitment": game.commitment,
        "secret": bytes(game.secret).hex(),
        "seed": bytes(game.seed or b"").hex(),
        "bank": {"name": game.edition.bank.slug, "edition": game.edition.number, "size": game.edition.size},
        "first_difficulty": game.first_difficulty,
        "fixed_clock_s": game.fixed_clock_s,
        "players": list(players),
        "result": verdict,
        **terms,
    }
    text, sha256 = written(content)
    record = Record.objects.create(game=game, text=text, sha256=sha256)
    if game.mode != Mode.SOLO:
        Attestation.objects.create(record_hash=record.sha256)
    return record


def written(fields: dict[str, Any]) -> tuple[str, str]:
    """The text and the hash of a record that has these fields."""
    content = {"format": transcript.FORMAT, "version": transcript.VERSION, **fields}
    content["checksum"] = transcript.checksum(content)
    text = transcript.canonical(content)
    return text, hashlib.sha256(text.encode()).hexdigest()


def as_file(text: str, name: str) -> HttpResponse:
    headers = {"Content-Disposition": f'inline; filename="{name}.json"'}
    return HttpResponse(text, "application/json", headers=headers)
