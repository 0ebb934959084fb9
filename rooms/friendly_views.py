"""The buttons of a room of friends. Its page is that of any room."""

from uuid import UUID

import qrcode
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control, never_cache
from qrcode.image.svg import SvgPathFillImage

from core.refusals import Refusal
from engine import games
from players import visitors
from players.actions import action_on
from players.models import Player
from rooms import friendly, joining
from rooms.forms import sent_bytes
from rooms.models import Room

ROOMS_A_MINUTE = 6
CHANGES_A_MINUTE = 30


def host(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return redirect("home")
    try:
        return redirect(open_for(request, request.POST.get("game")))
    except Refusal as refusal:
        return _refused(request, refusal)


@never_cache
def against_a_bot(request: HttpRequest) -> HttpResponse:
    try:
        game_type = friendly.game_named(request.GET.get("game"))
        if request.method == "POST":
            visitors.check_rate(request, "friendly", ROOMS_A_MINUTE)
            player, strength = visitors.welcome(request), request.POST.get("strength", "")
            return redirect(friendly.against_a_bot(player, game_type, strength, now=timezone.now()))
    except Refusal as refusal:
        return _refused(request, refusal)
    return render(request, "rooms/bot.html", {"game_type": game_type, "offered": games.for_friends()})


def _refused(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    context = {"heading": _("No room was opened"), "message": refusal}
    return render(request, "refusal.html", context, status=400 if refusal.code == "refused" else 429)


def open_for(request: HttpRequest, game_key: str | None = None) -> Room:
    visitors.check_rate(request, "friendly", ROOMS_A_MINUTE)
    return friendly.open_room(host=visitors.welcome(request), game_key=game_key, now=timezone.now())


@cache_control(private=True, max_age=friendly.WAIT_S)
def qr_code(request: HttpRequest, room_id: UUID) -> HttpResponse:
    link = request.build_absolute_uri(get_object_or_404(Room, pk=room_id).get_absolute_url())
    response = HttpResponse(content_type="image/svg+xml")
    qrcode.make(link, image_factory=SvgPathFillImage, border=3).save(response)
    return response


@action_on(Room, for_guests=True)
def choose_game(request: HttpRequest, room: Room, player: Player) -> None:
    visitors.check_rate(request, "friendly-change", CHANGES_A_MINUTE)
    friendly.choose_game(room_id=room.pk, host=player, game_key=request.POST.get("game", ""))


@action_on(Room, for_guests=True)
def choose_pack(request: HttpRequest, room: Room, player: Player) -> None:
    visitors.check_rate(request, "friendly-change", CHANGES_A_MINUTE)
    friendly.choose_pack(room_id=room.pk, host=player, pack=request.POST.get("pack", ""))


@action_on(Room, for_guests=True)
def add_bot(request: HttpRequest, room: Room, player: Player) -> None:
    visitors.check_rate(request, "friendly-change", CHANGES_A_MINUTE)
    strength = request.POST.get("strength", "")
    friendly.add_bot(room_id=room.pk, host=player, strength=strength, now=timezone.now())


@action_on(Room, for_guests=True)
def send_away(request: HttpRequest, room: Room, player: Player) -> None:
    named = {str(pk): pk for pk in room.seats.values_list("player", flat=True)}
    player_id = named.get(request.POST.get("player", ""), 0)
    joining.send_away(room_id=room.pk, host=player, player_id=player_id, now=timezone.now())


@action_on(Room, for_guests=True)
def start(request: HttpRequest, room: Room, player: Player) -> Room:
    return friendly.start(room_id=room.pk, host=player, player_bytes=sent_bytes(request), now=timezone.now())
