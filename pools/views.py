from datetime import datetime
from typing import Any
from uuid import UUID

from django import forms
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache

from core import parts
from engine import records
from engine.stakes.forms import StakeForm
from players.models import Player
from pools import betting, mw, odds
from pools.models import Bet, Coin, Pool
from rooms.models import Room
from tournaments import lookups
from wallet.amounts import UNIT
from wallet.fields import WholeField

LISTED = 12


class BetForm(StakeForm):
    seat = forms.TypedChoiceField(
        label=_("Who will win?"),
        coerce=int,
        widget=forms.RadioSelect,
        error_messages=dict.fromkeys(
            ["required", "invalid_choice"], _("Choose one of this match’s players.")
        ),
    )

    def __init__(self, request: HttpRequest, standing: odds.Odds) -> None:
        super().__init__(request)
        self.fields["seat"].choices = [(side.seat.pk, side.seat.player.shown_name) for side in standing.sides]  # type: ignore[attr-defined]
        self.coin = Coin(standing.coin)
        if standing.is_in_mw:  # It takes only a wallet.
            self.fields.pop("adult", None)
        self.fields[self.coin.value] = WholeField(
            label=self.coin.label,
            min_value=1,
            max_value=standing.cap,
            initial=1,
            help_text=_("Up to %d, in one bet that cannot be taken back.") % standing.cap,
        )
        self.order_fields(["seat", self.coin.value])


@parts.shared
@never_cache
def pools_page(request: HttpRequest) -> HttpResponse:
    now = timezone.now()
    called = betting.open_matches(now).select_related("room").order_by("room__start_by")[:LISTED]
    own = Bet.objects.filter(player=request.user.pk or 0).order_by("-pk")
    own = own.select_related("pool__room", "seat__player", "stake")
    context = {
        "open": lambda: [odds.of(match.room, None, now=now) for match in called if match.room],
        "bets": Paginator(own, LISTED).get_page(request.GET.get("page")),
    }
    return render(request, "pools/pools.html", context)


@parts.shared
@never_cache
def pool_page(request: HttpRequest, room_id: UUID) -> HttpResponse:
    room, now = get_object_or_404(Room, pk=room_id), timezone.now()
    if (standing := odds.of(room, request.user.pk, now=now)) is None:
        return render(request, "pools/none.html", {"room": room}, status=404)
    form = BetForm(request, standing)
    if form.attempt(
        lambda player: betting.back(
            room_id=room_id,
            player=player,
            seat_id=form.cleaned_data["seat"],
            amount=form.cleaned_data[form.coin.value],
            once=form.cleaned_data["once"],
            now=now,
        )
    ):
        return redirect("pool", room_id)
    match = betting.matches().filter(room=room).select_related("tournament").first()
    is_entrant = match and lookups.entrants(match.tournament).filter(pk=request.user.pk or 0).exists()
    context = {"odds": standing, "room": room, "form": form, "is_entrant": is_entrant}
    if standing.is_in_mw and isinstance(request.user, Player):
        context |= _mw_context(request.user, form, now)
    return render(request, "pools/pool.html", context, status=400 if form.errors else 200)


def _mw_context(player: Player, form: BetForm, now: datetime) -> dict[str, Any]:
    units, wanted = mw.balance_of(player), getattr(form, "cleaned_data", {}).get(Coin.MW.value, 1)
    return {
        "mw_units": units,
        "is_short": units < wanted * UNIT,
        "break_until": mw.break_until(player, now=now),
    }


def record(request: HttpRequest, room_id: UUID) -> HttpResponse:
    return records.as_file(get_object_or_404(Pool, pk=room_id).record, f"pool-{room_id}")
