"""The public record of a finished game. docs/records.md describes the format and its versions."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.http import HttpResponse

from game import rules
from game.fairplay import transcript
from game.rules.dealing import PLAYER_BYTES
from game.runs import log
from game.runs.models import Game, Mode, Record, Run
from wallet.bridge.models import Attestation


@dataclass(frozen=True)
class Part:
    run: Run
    final: rules.RunState
    address: str | None = None


def store(game: Game, parts: Sequence[Part], *, verdict: dict[str, Any], **terms: Any) -> Record:
    """Kept as text, because its hash is of these very bytes. A staked game's hash goes on the chain.

    `terms` are the mode's own fields. A mode that has no runs gives its own `players` among them.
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
        "players": [_player(part) for part in parts],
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
    return transcript.canonical(content), transcript.sha256(content)


def as_file(text: str, name: str) -> HttpResponse:
    headers = {"Content-Disposition": f'inline; filename="{name}.json"'}
    return HttpResponse(text, "application/json", headers=headers)


def _player(part: Part) -> dict[str, Any]:
    run = part.run
    return {
        "address": part.address,
        "bytes": bytes(run.player_bytes or bytes(PLAYER_BYTES)).hex(),
        "lives": run.lives,
        "boosts": run.boosts,
        "hints": run.hints,
        "moves": [transcript.move(move) for move in log.moves_of(run)],
        **transcript.outcome(part.final),
    }
