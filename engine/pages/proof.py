"""What anyone may see of a finished game: its replay, its record and its settlement."""

from typing import Any
from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.gzip import gzip_page

from core import rates
from engine import games, records
from engine.models import Game, Record, Run
from engine.rules import Move
from engine.runs import log
from wallet.models import Attestation, Batch, Binding

REPLAY_RATE = "60/minute"


@never_cache
def replay_page(request: HttpRequest, uid: UUID) -> HttpResponse:
    return render(request, "fairplay/replay.html", {"game": _replayable(uid)})


@never_cache
@gzip_page
def replay_data(request: HttpRequest, uid: UUID) -> HttpResponse:
    """The logs, with names. The browser plays them by the rules that its verifier uses."""
    if not rates.allow(REPLAY_RATE, "replay", rates.network_of(request)):
        return JsonResponse({"error": _("Too many replays. Wait a minute.")}, status=429)
    game = _replayable(uid)
    game_type, runs = game.game_type, list(game.runs.select_related("player", "result").order_by("seat"))
    logs = [log.moves_of(run) for run in (runs[:1] if game_type.is_shared else runs)]
    players = [_player(run, [] if game_type.is_shared else logs[run.seat]) for run in runs]
    content = {"seed": bytes(game.seed or b"").hex(), **game_type.record_terms(game), "players": players}
    content |= {"moves": [move.written() for move in logs[0]]} if game_type.is_ticked else {}
    return JsonResponse(content | game_type.replay_context(game, logs))


def record_file(request: HttpRequest, uid: UUID) -> HttpResponse:
    record = get_object_or_404(Record.objects.select_related("game"), game__uid=uid)
    return records.as_file(None if record.game and record.game.is_secret else record, str(uid))


def game_settlement(request: HttpRequest, uid: UUID) -> HttpResponse:
    return settlement_file(request, get_object_or_404(Record.objects.defer("text"), game__uid=uid).sha256)


@never_cache
def settlement_file(request: HttpRequest, record_hash: str) -> HttpResponse:
    attested = get_object_or_404(Attestation, record_hash=record_hash)
    batch = _batch(attested.batch) if attested.batch else None
    return JsonResponse({"format": "find-it-first/settlement", "record_hash": record_hash, "batch": batch})


def _replayable(uid: UUID) -> Game:
    """Anyone may see a game that has its record, once nobody else can be dealt the same."""
    game = get_object_or_404(Game, uid=uid, game_key__in=games.installed())
    if game.is_secret or not (Record.objects.filter(game=game).exists() and game.runs.exists()):
        raise Http404
    return game


def _player(run: Run, moves: list[Move]) -> dict[str, Any]:
    result = getattr(run, "result", None)
    return {
        "name": run.player.shown_name if run.player else _("Guest"),
        "place": result and result.place,
        "ended_ms": result and run.game.elapsed_ms(result.ended_at),
        **run.loadout,
        "moves": [move.written() for move in moves],
    }


def _batch(batch: Batch) -> dict[str, Any]:
    binding = Binding.objects.get()
    return {
        "number": batch.number,
        "chain_id": binding.chain_id,
        "contract": binding.addresses["game"],
        "transaction": batch.transaction_hash,
        "record_hashes": batch.record_hashes,
        "records_hash": batch.records_hash,
    }
