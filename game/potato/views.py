"""A table has one address for all of its life: minting, playing or watching, and the result."""

from typing import Any
from uuid import UUID

from django import forms
from django.conf import settings
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache

from core import parts
from engine import games
from engine.models import Prize
from engine.stakes.forms import StakeForm
from engine.templatetags.scores import span
from game.potato import hosting, pausing, rules
from game.potato.chain import blueprint
from game.potato.contract import Stage
from game.potato.models import MAX_PLAYERS, MAX_TICKETS, ChainTable, Pause, Table
from players.actions import action_on
from players.confirming import STAFF_ACTION
from players.models import Player
from players.visitors import visitor_id
from rooms import blocking, bots, joining, starting
from rooms.forms import BytesField, SpanField
from rooms.models import Seat
from rooms.reading import room_with_game
from rooms.views import show_room
from wallet.amounts import UNIT
from wallet.fields import WholeField
from wallet.models import Extension

LISTED = 30
# Each takes one of the topics that a page may listen to.
MAX_OWN = 4
HANDS = [(n, n) for n in range(1, rules.MAX_HANDS + 1)]
FATES = {"in-play": _("In play"), "exploded": _("Exploded"), "won": _("Won"), "void": _("Void")}


class HostForm(StakeForm):
    tickets = WholeField(
        label=_("Price of a hand, in tickets"), min_value=1, max_value=MAX_TICKETS, initial=1
    )
    hands = forms.TypedChoiceField(
        label=_("Hands for each player"), coerce=int, choices=HANDS, required=False
    )
    access = forms.ChoiceField(
        label=_("Kind of table"),
        required=False,
        choices=[
            ("public", _("Public, random order")),
            ("private", _("Private, random order")),
            ("aimed", _("Private, players aim")),
        ],
    )
    queued_s = forms.TypedChoiceField(
        label=_("Seats open"),
        coerce=int,
        choices=lambda: [(s, _("In %s") % span(s) if s else _("Now")) for s in hosting.QUEUED_S],
    )
    minting_s = SpanField(_("Time to join"), hosting.MINTING_S, 120)
    is_on_chain = forms.BooleanField(
        label=_("On the chain"),
        required=False,
        initial=True,
        help_text=_("Each hand becomes an NFT, and the chain draws a random number for the game."),
    )

    def __init__(self, request: HttpRequest) -> None:
        super().__init__(request)
        if not hosting.has_chain():
            del self.fields["is_on_chain"]


class HandsForm(StakeForm):
    hands = WholeField(required=False, widget=forms.HiddenInput)
    player_bytes = BytesField()

    def __init__(self, request: HttpRequest, table: Table) -> None:
        super().__init__(request)
        self.initial["hands"] = table.hands

    def clean(self) -> None:
        if self.cleaned_data.get("hands") not in (None, hands := self.initial["hands"]):
            raise forms.ValidationError(_("Every player at this table has %d. Nothing was charged.") % hands)


@parts.shared
@never_cache
def lobby(request: HttpRequest) -> HttpResponse:
    form = HostForm(request)
    if table := form.attempt(
        lambda player: hosting.host(
            table_id=form.cleaned_data["once"],
            player=player,
            now=timezone.now(),
            hands=form.cleaned_data["hands"] or 1,
            is_private=form.cleaned_data["access"] in ("private", "aimed"),
            is_ordered=form.cleaned_data["access"] != "aimed",
            is_on_chain=form.cleaned_data.get("is_on_chain", False),
            **{name: form.cleaned_data[name] for name in ("tickets", "queued_s", "minting_s")},
        )
    ):
        return redirect(table)
    tables = Table.objects.filter(
        status__in=[*Table.WAITING, Table.Status.PLAYING], is_friendly=False, event=""
    )
    viewer_id, kept_from = request.user.pk or 0, blocking.kept_from(request.user.pk)
    seated_at = Seat.objects.filter(player=viewer_id, room__ended_at=None).values("room")
    is_own = Q(creator=viewer_id) | Q(pk__in=seated_at)
    own_tables = list(tables.filter(is_own).order_by("-start_by")[:MAX_OWN]) if viewer_id else []
    tables = tables.filter(Q(is_private=False) & ~Q(creator__in=kept_from) | is_own)
    counted = tables.select_related("creator").annotate(players=Count("seats"))
    own = Seat.objects.filter(player=viewer_id, room__game_key=rules.KEY, run__result__isnull=False)
    context = {
        "form": form,
        "game_type": games.get(rules.KEY),
        "tables": counted.order_by("-start_by")[:LISTED],
        "own_tables": own_tables,
        "is_personal": kept_from or own_tables,
        "history": own.select_related("room", "run__result").order_by("-pk")[:5],
    }
    return render(request, "potato/lobby.html", context, status=400 if form.errors else 200)


@parts.shared
@never_cache
def table_page(request: HttpRequest, table_id: UUID) -> HttpResponse:
    table = get_object_or_404(Table, pk=table_id)
    if table.get_absolute_url() != request.path:
        return redirect(table)
    if table.event and table.status != Table.Status.PLAYING:
        room = room_with_game(table_id)
        has_just_begun = room.status == Table.Status.PLAYING
        return table_page(request, table_id) if has_just_begun else show_room(request, room)
    form, viewer_id = HandsForm(request, table), visitor_id(request)
    if form.attempt(
        lambda player: joining.join_room(
            room_id=table_id,
            player=player,
            player_bytes=form.cleaned_data["player_bytes"],
            now=timezone.now(),
        )
    ):
        return redirect(table)
    seats = list(table.seats.select_related("player__bot", "run__result", "stake"))
    if table.event:  # A heat starts without those who did not get ready.
        seats = [seat for seat in seats if seat.run_id]
    owners = rules.owners_of(
        seat.stake.units // UNIT // table.hand_tickets if seat.stake else table.hands for seat in seats
    )
    own = next((seat for seat in seats if seat.player_id == viewer_id), None)
    context: dict[str, Any] = {
        "table": table,
        "seats": seats,
        "ring": [
            (seat, [hand for hand, owner in enumerate(owners) if owner == n]) for n, seat in enumerate(seats)
        ],
        "own": own,
        "form": form,
        "pot_units": table.pot_units,
        "room": table,
        "pause": Pause.objects.filter(room=table).first(),
    }
    page = "waiting" if table.is_waiting else "result" if table.is_over else "play"
    if table.is_on_chain:
        context |= _chain(table, context["ring"])
        page = "drawing" if table.awaits_seed else page
    if table.is_waiting:
        others = [seat for seat in seats if seat != own and not hasattr(seat.player, "bot")]
        context |= {
            "is_full": len(seats) >= MAX_PLAYERS,
            "is_blocked": table.creator_id in blocking.kept_from(request.user.pk),
            "may_call_off": table.creator_id == request.user.pk and not others,
        }
    if table.is_over and table.game.seed:
        context |= _result(table, seats, request.user.pk)
    return render(request, f"potato/{page}.html", context, status=400 if form.errors else 200)


def _chain(table: Table, ring: list[tuple[Seat, list[int]]]) -> dict[str, Any]:
    drawn = ChainTable.objects.filter(room=table).first()
    addresses = Extension.objects.filter(name=blueprint.NAME).values_list("addresses", flat=True).first()
    context = {
        "drawn": drawn,
        "contract": (addresses or {}).get(blueprint.HANDS),
        "has_stand_in": not settings.CHAIN_URL,
    }
    if drawn is None or not drawn.stage:
        return context
    tokens = [
        {
            "id": drawn.token_id(hand),
            "player": seat.player,
            "fate": (fate := drawn.fate(number, hand)),
            "label": FATES[fate],
        }
        for number, (seat, hands) in enumerate(ring)
        for hand in hands
    ]
    return context | {"tokens": tokens, "stage": Stage(drawn.stage).name.lower()}


def _result(table: Table, seats: list[Seat], viewer_id: int | None) -> dict[str, Any]:
    standing = Prize.objects.filter(contest=table.contest).select_related("player", "reward").order_by("pk")
    prizes = list(standing)
    ranked = sorted(seats, key=lambda seat: (seat.run and seat.run.result.place) or 0)
    winner = prizes[-1].player if prizes and prizes[-1].status != Prize.Status.VOID else None
    return {
        "ranked": ranked,
        "winner": ranked[0].player if table.is_free and table.status == Table.Status.FINISHED else winner,
        "prize": next((prize for prize in prizes if prize.player_id == viewer_id), None),
    }


@action_on(Table)
def ready(request: HttpRequest, table: Table, player: Player) -> None:
    starting.get_ready(room_id=table.pk, player=player, player_bytes=None, now=timezone.now())


@action_on(Table)
def leave(request: HttpRequest, table: Table, player: Player) -> None:
    joining.leave_room(room_id=table.pk, player=player, now=timezone.now())


@action_on(Table)
def call_off(request: HttpRequest, table: Table, player: Player) -> None:
    joining.call_off(room_id=table.pk, player=player, now=timezone.now())


@action_on(Table)
def fill_with_bots(request: HttpRequest, table: Table, player: Player) -> None:
    bots.ask_for_bots(
        room=table, player=player, strength=request.POST.get("strength", ""), now=timezone.now()
    )


@action_on(Table)
def again(request: HttpRequest, table: Table, player: Player) -> Table:
    return hosting.again(table_id=table.pk, player=player, now=timezone.now())


@action_on(Table)
def pause(request: HttpRequest, table: Table, player: Player) -> None:
    if not player.has_perm("potato.change_table"):
        raise PermissionDenied
    request.META[STAFF_ACTION] = True
    pausing.check_staff(table, player)
    if "resume" not in request.POST:
        pausing.pause(table_id=table.pk, now=timezone.now())
    elif not pausing.resume(table_id=table.pk, now=timezone.now()):
        messages.info(request, _("A player is in another game. The table goes on as soon as that is over."))
