"""A table has one address for all of its life: minting, playing or watching, and the result."""

from typing import Any
from uuid import UUID

from django import forms
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache

from arcade.potato import log, minting, playing, resuming, sparring
from arcade.potato.models import MOST_PLAYERS, MOST_TICKETS, Seat, Table
from arcade.rules import potato, tally
from game.models import Prize
from game.pictures.gallery import Gallery
from game.stakes.forms import StakeForm
from game.templatetags.scores import span
from players.actions import action_on
from players.models import Player
from rooms import blocking
from rooms.forms import BytesField, SpanField
from wallet.fields import WholeField

LISTED = 30
HANDS = [(n, n) for n in range(1, potato.MOST_HANDS + 1)]


class HostForm(StakeForm):
    tickets = WholeField(
        label=_("Price of a hand, in tickets"), min_value=1, max_value=MOST_TICKETS, initial=1
    )
    hands = forms.TypedChoiceField(
        label=_("Hands for each player"), coerce=int, choices=HANDS, required=False
    )
    access = forms.ChoiceField(
        label=_("Kind of table"),
        required=False,
        choices=[
            ("public", _("Public, drawn order")),
            ("private", _("Private, drawn order")),
            ("aimed", _("Private, players aim")),
        ],
    )
    queued_s = forms.TypedChoiceField(
        label=_("Hands go on sale"),
        coerce=int,
        choices=lambda: [(s, _("In %s") % span(s) if s else _("Now")) for s in minting.QUEUED_S],
    )
    minting_s = SpanField(_("Deadline, from then"), minting.MINTING_S, 120)


class HandsForm(StakeForm):
    hands = forms.TypedChoiceField(
        label=_("Hands"),
        coerce=int,
        choices=HANDS,
        required=False,
        empty_value=None,
        initial=1,
        widget=forms.RadioSelect,
        error_messages={"invalid_choice": _("Buy 1, 2 or 3 hands.")},
    )
    player_bytes = BytesField()

    def __init__(self, request: HttpRequest, table: Table) -> None:
        super().__init__(request)
        if table.hands:
            self.fields["hands"].widget, self.initial["hands"] = forms.HiddenInput(), table.hands


@never_cache
def lobby(request: HttpRequest) -> HttpResponse:
    form = HostForm(request)
    if table := form.attempt(
        lambda player: minting.host(
            table_id=form.cleaned_data["once"],
            player=player,
            now=timezone.now(),
            hands=form.cleaned_data["hands"] or 1,
            is_private=form.cleaned_data["access"] in ("private", "aimed"),
            is_ordered=form.cleaned_data["access"] != "aimed",
            **{name: form.cleaned_data[name] for name in ("tickets", "queued_s", "minting_s")},
        )
    ):
        return redirect(table)
    tables = Table.objects.filter(status__in=[*Table.WAITING, *Table.BURNING, Table.Status.PAUSED])
    if viewer_id := request.user.pk:
        seated_at = Seat.objects.filter(player=viewer_id).values("table")
        is_open = Q(is_private=False) & ~Q(host__in=blocking.kept_from(viewer_id))
        tables = tables.filter(is_open | Q(host=viewer_id) | Q(pk__in=seated_at))
    else:
        tables = tables.filter(is_private=False)
    counted = tables.select_related("host").annotate(players=Count("seats"))
    own = Seat.objects.filter(player=request.user.pk or 0).exclude(run=None)
    context = {
        "form": form,
        "tables": counted.order_by("-deadline")[:LISTED],
        "history": own.select_related("table", "run__result").order_by("-pk")[:5],
    }
    return render(request, "arcade/potato/lobby.html", context, status=400 if form.errors else 200)


@never_cache
def table_page(request: HttpRequest, table_id: UUID) -> HttpResponse:
    table = get_object_or_404(log.tables(), pk=table_id)
    form = HandsForm(request, table)
    if form.attempt(
        lambda player: minting.buy_hands(
            table_id=table_id,
            player=player,
            now=timezone.now(),
            **{name: form.cleaned_data[name] for name in ("hands", "once", "player_bytes")},
        )
    ):
        return redirect(table)
    seats = list(table.seats.select_related("player__bot", "run__result"))
    owners = potato.owners_of(seat.hands for seat in seats)
    own = next((seat for seat in seats if seat.player_id == request.user.pk), None)
    context: dict[str, Any] = {
        "table": table,
        "seats": seats,
        "ring": [
            (seat, [hand for hand, owner in enumerate(owners) if owner == n]) for n, seat in enumerate(seats)
        ],
        "own": own,
        "form": form,
        "pot_units": table.hand_units * len(owners),
    }
    page = "waiting" if table.is_waiting else "result" if table.is_over else "play"
    if table.is_waiting:
        others = [seat for seat in seats if seat != own and not hasattr(seat.player, "bot")]
        context |= {
            "is_full": len(seats) >= MOST_PLAYERS,
            "is_blocked": table.host_id in blocking.kept_from(request.user.pk),
            "may_call_off": table.host_id == request.user.pk and not others,
        }
    if table.is_over and table.game.seed:
        context |= _result(table, seats, request.user.pk)
    return render(request, f"arcade/potato/{page}.html", context, status=400 if form.errors else 200)


def _result(table: Table, seats: list[Seat], viewer_id: int | None) -> dict[str, Any]:
    terms = log.terms_of(table)
    order, rounds, passes = Gallery(table.game.edition, terms.seed).order, [], []
    for before, move, after in tally.steps(terms, log.moves_of(table)):
        holder, held_ms = seats[terms.owners[before.holder]].player, move.at_ms - before.held_since_ms
        if after.found is not None:
            receiver = seats[terms.owners[after.holder]].player
            passes.append({"by": holder, "to": receiver, "ms": held_ms, "picture": order[after.found]})
        elif move.kind is potato.Kind.EXPLODE:
            rounds.append({"loser": holder, "held_ms": held_ms, "passes": passes})
            passes = []
    standing = (
        Prize.objects.filter(page=table.get_absolute_url()).select_related("player", "reward").order_by("pk")
    )
    prizes = list(standing)
    return {
        "ranked": sorted(seats, key=lambda seat: (seat.run and seat.run.result.place) or 0),
        "potatoes": rounds,
        "winner": prizes[-1].player if prizes and prizes[-1].status != Prize.Status.VOID else None,
        "prize": next((prize for prize in prizes if prize.player_id == viewer_id), None),
    }


@action_on(Table)
def ready(request: HttpRequest, table: Table, player: Player) -> None:
    minting.get_ready(table_id=table.pk, player=player, now=timezone.now())


@action_on(Table)
def leave(request: HttpRequest, table: Table, player: Player) -> None:
    minting.leave(table_id=table.pk, player=player, now=timezone.now())


@action_on(Table)
def call_off(request: HttpRequest, table: Table, player: Player) -> None:
    minting.call_off(table_id=table.pk, player=player, now=timezone.now())


@action_on(Table)
def fill_with_bots(request: HttpRequest, table: Table, player: Player) -> None:
    sparring.ask_for_bots(table=table, player=player, strength=request.POST.get("strength", ""))


@action_on(Table)
def again(request: HttpRequest, table: Table, player: Player) -> Table:
    return minting.again(table_id=table.pk, player=player, now=timezone.now())


@action_on(Table)
def pause(request: HttpRequest, table: Table, player: Player) -> None:
    if not player.has_perm("arcade.change_table"):
        raise PermissionDenied
    playing.check_staff(table, player)
    if "resume" not in request.POST:
        playing.pause(table_id=table.pk, now=timezone.now())
    elif not resuming.resume(table_id=table.pk, now=timezone.now()):
        messages.info(request, _("A player is in another game. The table goes on as soon as that is over."))
