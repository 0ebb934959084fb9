import json
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.gzip import gzip_page

from core import rates
from core.refusals import Refusal
from game.fairplay import deciding, transcript
from game.fairplay.forms import AnswerForm
from game.models import Game, Mode, Record, Run
from game.pictures.gallery import Gallery
from game.runs import log
from players.visitors import player_of
from wallet.bridge.models import Attestation, Batch
from wallet.models import Binding

REPLAY_RATE = "60/minute"


@login_required
@never_cache
def hold_page(request: HttpRequest, pk: int) -> HttpResponse:
    hold = get_object_or_404(player_of(request).holds, pk=pk)
    form = AnswerForm(request.POST if request.method == "POST" else None)
    if hold.backed:
        form.fields["text"].help_text = _("Only staff read it.")
    if form.is_valid():
        try:
            deciding.answer(hold_id=hold.pk, text=form.cleaned_data["text"], now=timezone.now())
        except Refusal as refusal:
            form.add_error(None, str(refusal))
        else:
            messages.success(request, _("Staff will see your answer beside the replay."))
            return redirect(hold)
    return render(
        request, "fairplay/hold.html", {"hold": hold, "form": form}, status=400 if form.errors else 200
    )


@never_cache
def replay_page(request: HttpRequest, uid: UUID) -> HttpResponse:
    return render(request, "fairplay/replay.html", {"game": _replayable(uid)})


@never_cache
@gzip_page
def replay_data(request: HttpRequest, uid: UUID) -> HttpResponse:
    """The logs, with names and pictures. The browser plays them by the rules that its verifier uses."""
    if not rates.allow(REPLAY_RATE, "replay", rates.network_of(request)):
        return JsonResponse({"error": _("Too many replays. Wait a minute.")}, status=429)
    game = _replayable(uid)
    runs = list(game.runs.select_related("player", "result").order_by("seat"))
    players = [_player(run) for run in runs]
    terms = runs[0].terms
    drops = max(sum(move["kind"] == "drop" for move in player["moves"]) for player in players)
    table = None
    if game.mode == Mode.POTATO:
        table = json.loads(game.record.text)["moves"]
        drops = sum(move["kind"] == "drop" for move in table)
    order = Gallery(game.edition, terms.seed).order
    pictures = [order[place] for place in range(min(terms.first_difficulty + drops, terms.last_difficulty))]
    return JsonResponse(
        {
            "seed": terms.seed.hex(),
            "bank": {"size": terms.bank_size},
            "first_difficulty": terms.first_difficulty,
            "fixed_clock_s": terms.fixed_clock_s,
            "players": players,
            "table": table,
            "pictures": [{"url": each.image_url, "title": each.title} for each in pictures],
        }
    )


def game_settlement(request: HttpRequest, uid: UUID) -> HttpResponse:
    return settlement_file(request, get_object_or_404(Record.objects.defer("text"), game__uid=uid).sha256)


@never_cache
def settlement_file(request: HttpRequest, record_hash: str) -> HttpResponse:
    attested = get_object_or_404(Attestation, record_hash=record_hash)
    batch = _batch(attested.batch) if attested.batch else None
    return JsonResponse({"format": "find-it-first/settlement", "record_hash": record_hash, "batch": batch})


def _replayable(uid: UUID) -> Game:
    """Anyone may see a game that has its record."""
    game = get_object_or_404(Game.objects.select_related("edition__bank"), uid=uid)
    if not (Record.objects.filter(game=game).exists() and game.runs.exists()):
        raise Http404
    return game


def _player(run: Run) -> dict[str, Any]:
    result = getattr(run, "result", None)
    return {
        "name": run.player.username if run.player else _("Guest"),
        "place": result and result.place,
        "ended_ms": result and run.game.elapsed_ms(result.ended_at),
        "lives": run.lives,
        "boosts": run.boosts,
        "hints": run.hints,
        "moves": [transcript.move(move) for move in log.moves_of(run)],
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
