"""The pages on which games are found: each mode's lobby, and the queue for a quick match."""

from collections.abc import Sequence
from functools import cache
from typing import Any
from uuid import UUID

from django.db.models import Count, F, Q, QuerySet
from django.db.models.lookups import In
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from core import parts, prepared
from engine import capacity, contests, games, ratings
from engine.bots import hiring
from engine.models import Mode, Rating
from players.actions import showing_refusal
from players.models import Player
from players.names import shown_name
from players.visitors import player_of, visitor_id, visitor_required
from progress import boards
from rooms import blocking, bots, opening, quick
from rooms.forms import FilterForm, QuickForm, RoomForm
from rooms.models import Room, Seat, Seeker
from rooms.reading import room_with_game

MAX_LISTED = 50


@parts.shared
@never_cache
def lobby(request: HttpRequest, mode: Mode) -> HttpResponse:
    if request.method == "POST" and capacity.load.is_refusing and not _was_opened(request):
        return _too_busy(request)
    form = RoomForm(request, mode)

    def open_it(player: Player) -> Room:
        wanted = form.room()
        assert wanted is not None
        wanted.id = form.cleaned_data["once"]
        return opening.open_room(wanted, creator=player, now=timezone.now())

    if room := form.attempt(open_it):
        return redirect(room)
    game_key, viewer_id, filters = form.game_type.key, visitor_id(request), FilterForm(request.GET)
    kept_from, limits = blocking.kept_from(viewer_id), filters.cleaned_data if filters.is_valid() else {}

    least, most = (
        limits.get("least") or 0,
        opening.MAX_TICKETS if limits.get("most") is None else limits["most"],
    )

    def with_ratings(shown: list[Room]) -> list[tuple[Room, Rating | None]]:
        rated: dict[Room, Rating | None] = {}
        for is_free in {room.is_free for room in shown}:
            hosts = {room: room.creator for room in shown if room.creator and room.is_free == is_free}
            rated |= zip(hosts, ratings.beside(hosts.values(), game_key, is_free=is_free), strict=True)
        return [(room, rated.get(room)) for room in shown]

    def listed(rooms: QuerySet[Room]) -> list[tuple[Room, Rating | None]]:
        rooms = _open(rooms.exclude(creator__in=kept_from), game_key, mode, least, most)
        return with_ratings(list(rooms.select_related("creator__bot")))

    def public() -> list[tuple[Room, Rating | None]]:
        if kept_from:
            return listed(Room.objects.filter(is_private=False))
        return with_ratings(_public(game_key, mode, least, most))

    def private() -> list[tuple[Room, Rating | None]]:
        own = [pk for (pk,) in _private_ids(viewer_id, mode)] if viewer_id else []
        return listed(Room.objects.filter(pk__in=own)) if own else []

    def playing() -> list[tuple[Room, list[str]]]:
        rooms = _playing(game_key, mode)
        seated = _seated([room.pk for room in rooms])
        return [
            (room, [shown_name(name) for room_id, name in seated if room_id == room.pk]) for room in rooms
        ]

    # The template calls these only for the parts that it has to render.
    context = {
        "mode": mode,
        "game_type": form.game_type,
        "board": boards.slug_of(game_key, mode),
        "form": form,
        "filters": filters,
        "kept_from": kept_from,
        "rooms": public,
        "private": private,
        "playing": cache(playing),
    }
    return render(request, "rooms/lobby.html", context, status=400 if form.errors else 200)


def _too_busy(request: HttpRequest) -> HttpResponse:
    """A refusal must cost far less than a game, so this takes no lock and draws no lobby."""
    sent = [(name, value) for name, value in request.POST.items() if name != "csrfmiddlewaretoken"]
    return render(request, "rooms/busy.html", {"message": capacity.FULL, "sent": sent}, status=400)


def _was_opened(request: HttpRequest) -> bool:
    """A form that is sent twice leads to its room."""
    try:
        room_with_game(UUID(request.POST.get("once", "")))
    except (ValueError, Room.DoesNotExist):
        return False
    return True


def _is_seeking(request: HttpRequest) -> bool:
    return Seeker.objects.filter(player=visitor_id(request)).exists()


def _open(rooms: QuerySet[Room], game_key: str, mode: str, least: int, most: int) -> QuerySet[Room]:
    rooms = rooms.filter(game_key=game_key, mode=mode, status=Room.Status.OPEN)
    rooms = rooms.filter(tickets__gte=least, tickets__lte=most).annotate(taken=Count("seats"))
    return rooms.order_by("start_by")[:MAX_LISTED]


@prepared.objects("creator__bot")
def _public(game_key: str, mode: str, least: int, most: int) -> QuerySet[Room]:
    return _open(Room.objects.filter(is_private=False), game_key, mode, least, most)


@prepared.rows
def _private_ids(viewer_id: int, mode: str) -> QuerySet[Room, Any]:
    waiting = Room.objects.filter(is_private=True, is_friendly=False, status=Room.Status.OPEN, mode=mode)
    return waiting.filter(Q(creator=viewer_id) | Q(invitations__player=viewer_id)).values_list("pk")


@prepared.objects()
def _playing(game_key: str, mode: str) -> QuerySet[Room]:
    rooms = Room.objects.filter(game_key=game_key, mode=mode, status=Room.Status.PLAYING, is_private=False)
    return rooms.order_by("-tickets", "created_at")[:5]


@prepared.rows
def _seated(room_ids: Sequence[UUID]) -> QuerySet[Seat, Any]:
    return Seat.objects.filter(In(F("room"), room_ids)).values_list("room", "player__username")


@never_cache
def leaders(request: HttpRequest, mode: Mode) -> HttpResponse:
    """The lobby asks for it when it is scrolled into sight."""
    game_type = games.get_or_404(request.GET.get("game"), mode)
    return render(request, "rooms/leaders.html", {"mode": mode, "game_type": game_type})


@require_POST
def quote(request: HttpRequest, mode: Mode) -> HttpResponse:
    return render(request, "rooms/terms.html", {"terms": RoomForm(request, mode).room()})


@never_cache
def quick_match(request: HttpRequest) -> HttpResponse:
    if request.method == "POST" and capacity.load.is_refusing and not _is_seeking(request):
        return _too_busy(request)
    form = QuickForm(request)
    if form.attempt(
        lambda player: quick.seek(
            player=player,
            game_key=form.game_type.key,
            tickets=form.cleaned_data["tickets"],
            now=timezone.now(),
        )
    ):
        return redirect(contests.page(quick.queue_of(form.game_type.key)))
    # The queue first: a pairing between the two reads then shows in one or the other.
    seeker = Seeker.objects.filter(player=visitor_id(request)).first()
    paired = Room.objects.filter(
        is_quick=True, status=Room.Status.FULL, seats__player=visitor_id(request)
    ).first()
    if paired and not form.errors:
        return redirect(paired)
    context = {
        "form": form,
        "seeker": seeker,
        "game_type": seeker.game_type if seeker else form.game_type,
        "gives_up_at": seeker and seeker.since + quick.PATIENCE,
        "terms": quick.terms(seeker.game_key, seeker.tickets) if seeker else _quick_terms(form),
    }
    return render(request, "rooms/quick.html", context, status=400 if form.errors else 200)


@require_POST
def quick_quote(request: HttpRequest) -> HttpResponse:
    return render(request, "rooms/terms.html", {"terms": _quick_terms(QuickForm(request))})


@require_POST
@visitor_required
def leave_queue(request: HttpRequest) -> HttpResponse:
    quick.stop_seeking(player=player_of(request), now=timezone.now())
    return redirect("quick")


@require_POST
@visitor_required
def queue_a_bot(request: HttpRequest) -> HttpResponse:
    with showing_refusal(request):
        own = Seeker.objects.filter(player=player_of(request))
        hiring.check(
            strength := request.POST.get("strength", ""), is_free=not own.exclude(tickets=0).exists()
        )
        bots.call_to_queue(own, strength, now=timezone.now())
    return redirect("quick")


def _quick_terms(form: QuickForm) -> Room | None:
    if "tickets" in form.errors:
        return None
    return quick.terms(form.game_type.key, form.cleaned_data["tickets"] if form.is_bound else 1)
