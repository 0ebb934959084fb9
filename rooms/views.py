"""A room has one address for all of its life: waiting, playing or watching, and the result."""

from functools import partial
from typing import Any
from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache

from core import parts
from engine import games, ratings
from engine.models import Rating
from engine.outages import heartbeat
from engine.owners import Owner
from engine.runs import log
from players import visitors
from players.actions import action_on
from players.models import Player
from rooms import (
    blocking,
    bots,
    chat_views,
    friendly,
    joining,
    matching,
    rematch,
    results,
    standings,
    starting,
    strangers,
)
from rooms.chat import Channel
from rooms.forms import JoinForm, ReadyForm, sent_bytes
from rooms.models import Room, Seat
from rooms.reading import room_with_game, seats_of

REMATCHES_A_MINUTE = 10


@parts.shared
@never_cache
def room_page(request: HttpRequest, room_id: UUID) -> HttpResponse:
    try:
        room = room_with_game(room_id)
    except Room.DoesNotExist:
        raise Http404 from None
    return show_room(request, room)


def show_room(request: HttpRequest, room: Room) -> HttpResponse:
    form = JoinForm(request, is_free=room.is_free)
    if room.game_key not in games.installed():
        raise Http404
    if room.get_absolute_url() != request.path:
        return redirect(room)
    if form.attempt(
        lambda player: joining.join_room(
            room_id=room.pk, player=player, player_bytes=form.cleaned_data["player_bytes"], now=timezone.now()
        )
    ):
        return redirect(room)
    seats, viewer_id = _seats_of(room), visitors.visitor_id(request)
    own = next((seat for seat in seats if seat.player_id == viewer_id), None)
    if host := next((seat.player for seat in seats if seat.player_id == room.creator_id), None):
        room.creator = host  # Spares a query.
    context: dict[str, Any] = {
        "room": room,
        "game_type": room.game_type,
        "seats": seats,
        "own": own,
        "form": form,
    }
    is_refresh = "X-Live" in request.headers
    if room.is_waiting or room.game.started_at is None:
        template = f"rooms/{'closed' if room.is_over else 'friendly' if room.is_friendly else 'waiting'}.html"
        context |= {
            "ready_form": ReadyForm(auto_id=False),
            "free_seats": room.size - len(seats),
            "rated": partial(_with_ratings, room, seats),
            "may_remove": room.is_free and own is not None and room.creator_id == viewer_id,
            "offered": games.for_friends,
        }
        if own and room.status == Room.Status.FULL:
            context["may_leave"] = joining.may_leave_full_room(room, own, timezone.now())
            if not (context["may_leave"] or room.event):
                context["may_leave_at"] = joining.patience_ends_at(room)
        elif not own:
            context["is_blocked"] = room.creator_id in blocking.kept_from(viewer_id)
            context["is_removed"] = viewer_id in room.removed_ids
            if isinstance(request.user, Player) and room.status == Room.Status.OPEN:
                context["kept_out"] = strangers.why_kept_out(room, request.user)
    elif room.is_over:
        if own and room.rematch and room.rematch.is_waiting and not room.is_friendly:
            return redirect(room.rematch)
        template = "rooms/result.html"
        context |= results.context(room, seats, own, request.GET.get("page"), is_brief=is_refresh)
        context["may_rematch"] = own and rematch.is_possible(seats, own.player)
    else:
        template, more = _live(room, [seat for seat in seats if seat.run], own)
        context |= more
    if own and not is_refresh and template != "rooms/play.html":
        context |= chat_views.context(request, Channel("room", room.pk))
    return render(request, template, context, status=400 if form.errors else 200)


def _seats_of(room: Room) -> list[Seat]:
    if room.game.started_at is None:
        return seats_of(room, "player__bot")
    found = seats_of(room, "player__bot", "run__result" if room.is_over else "run")
    for seat in found:
        if seat.run:
            seat.run.game = room.game
    return found


def _with_ratings(room: Room, seats: list[Seat]) -> list[tuple[Seat, Rating | None]]:
    if not room.game_type.is_rated:
        return [(seat, None) for seat in seats]
    beside = ratings.beside((seat.player for seat in seats), room.game_key, is_free=room.is_free)
    return list(zip(seats, beside, strict=True))


def _live(room: Room, seats: list[Seat], own: Seat | None) -> tuple[str, dict[str, Any]]:
    lines = list(zip(seats, standings.lines_of(room), strict=True))
    context: dict[str, Any] = {"lines": lines, "ends_at": room.game.instant(room.match.duration_ms)}
    context["socket"] = f"/ws/{room.game_key}/{room.pk}/"  # of a shared log
    # During an outage that is not yet recorded, the game's clock seems to run on.
    now_ms = room.game.elapsed_ms(heartbeat.up_until(timezone.now()))
    if own and (run := own.run) and now_ms <= room.match.duration_ms:
        fold = log.read_cached(run, lean=True).at(now_ms)
        if fold.rules.standing(fold.state, run.seat).playing:
            own_log = {} if room.game_type.is_shared else {"socket": f"/ws/room/{run.pk}/"}
            best = Owner(own.player).best(room.game_key, room.mode)
            return "rooms/play.html", context | {"run": run, "best": best} | own_log

    def boards() -> list[dict[str, Any]]:
        players = {number: seat.player for number, seat in enumerate(seats)}
        return [each | {"player": players.get(each["seat"])} for each in standings.boards_of(room)]

    return "rooms/watch.html", context | {"boards": boards}


@action_on(Room, for_guests=True)
def ready(request: HttpRequest, room: Room, player: Player) -> None:
    starting.get_ready(room_id=room.pk, player=player, player_bytes=sent_bytes(request), now=timezone.now())


@action_on(Room, for_guests=True)
def leave(request: HttpRequest, room: Room, player: Player) -> None:
    joining.leave_room(room_id=room.pk, player=player, now=timezone.now())


@action_on(Room, for_guests=True)
def fill_with_bots(request: HttpRequest, room: Room, player: Player) -> None:
    bots.ask_for_bots(room=room, player=player, strength=request.POST.get("strength", ""), now=timezone.now())


@action_on(Room, for_guests=True)
def accept_rematch(request: HttpRequest, room: Room, player: Player) -> Room | None:
    if room.is_free:
        visitors.check_rate(request, "rematch", REMATCHES_A_MINUTE)
    if room.is_matched:
        return matching.find_room(
            player, room.game_type, player_bytes=sent_bytes(request), now=timezone.now()
        )
    if room.is_friendly:
        return friendly.again(
            room_id=room.pk, player=player, player_bytes=sent_bytes(request), now=timezone.now()
        )
    again = rematch.accept(room_id=room.pk, player=player, now=timezone.now())
    bots.offer_rematch(room, now=timezone.now())
    return again


@action_on(Room, for_guests=True)
def withdraw_rematch(request: HttpRequest, room: Room, player: Player) -> None:
    rematch.withdraw(room_id=room.pk, player=player, made_by=timezone.now())
