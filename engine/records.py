"""Storing public records. docs/records.md describes their formats and versions."""

import hashlib
from typing import Any

from django.http import Http404, HttpResponse

from engine import record_format
from engine.models import Game, Record
from wallet.models import Attestation


def text_of(fields: dict[str, Any]) -> str:
    content = {"format": record_format.FORMAT, "version": record_format.VERSION, **fields}
    return record_format.canonical(content | {"checksum": record_format.checksum(content)})


def store(fields: dict[str, Any], *, is_free: bool = False) -> Record:
    return store_text(text_of(fields), is_free=is_free)


def store_text(text: str, *, game: Game | None = None, is_free: bool = False) -> Record:
    """The hash of anything played for tickets goes on the chain."""
    record = Record.objects.create(game=game, text=text, sha256=hashlib.sha256(text.encode()).hexdigest())
    if not (is_free or (game and game.is_free)):
        Attestation.objects.create(record_hash=record.sha256)
    return record


def as_file(record: Record | None, name: str) -> HttpResponse:
    if record is None:
        raise Http404
    headers = {"Content-Disposition": f'inline; filename="{name}.json"'}
    return HttpResponse(record.text, "application/json", headers=headers)
