"""The pages on which games are found: each mode's lobby, and the queue for a quick match."""

from functools import cache

from django.db.models import Count, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from core import parts
from engine import contests, games, ratings
from engine.bots import hiring
from engine.models import Mode, Rating
from players.actions import showing_refusal
from players.models import Player
from players.visitors import player_of, visitor_id, visitor_required
from progress import boards
from rooms import blocking, bots, opening, quick
from rooms.forms import FilterForm, QuickForm, RoomForm
from rooms.models import Room, Seeker

MAX_LISTED = 50


@parts.shared
@never_cache
def lobby(request: HttpRequest, mode: Mode) -> HttpResponse:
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

    def listed(rooms: QuerySet[Room]) -> list[tuple[Room, Rating | None]]:
        stakes = (
            limits.get("least") or 0,
            opening.MAX_TICKETS if limits.get("most") is None else limits["most"],
        )
        rooms = rooms.filter(game_key=game_key, mode=mode, status=Room.Status.OPEN, tickets__range=stakes)
        rooms = rooms.exclude(creator__in=kept_from).select_related("creator__bot").order_by("start_by")
        shown = list(rooms.annotate(taken=Count("seats"))[:MAX_LISTED])
        rated: dict[Room, Rating | None] = {}
        for is_free in {room.is_free for room in shown}:
            hosts = {room: room.creator for room in shown if room.creator and room.is_free == is_free}
            rated |= zip(hosts, ratings.beside(hosts.values(), game_key, is_free=is_free), strict=True)
        return [(room, rated.get(room)) for room in shown]

    def private() -> list[tuple[Room, Rating | None]]:
        waiting = Room.objects.filter(is_private=True, is_friendly=False, status=Room.Status.OPEN, mode=mode)
        own = waiting.filter(Q(creator=viewer_id) | Q(invitations__player=viewer_id)).values_list(
            "pk", flat=True
        )
        return listed(Room.objects.filter(pk__in=own)) if own else []

    def playing() -> QuerySet[Room]:
        rooms = Room.objects.filter(
            game_key=game_key, mode=mode, status=Room.Status.PLAYING, is_private=False
        )
        return rooms.prefetch_related("seats__player").order_by("-tickets", "created_at")[:5]

    # The template calls these only for the parts that it has to render.
    context = {
        "mode": mode,
        "game_type": form.game_type,
        "board": boards.slug_of(game_key, mode),
        "form": form,
        "filters": filters,
        "kept_from": kept_from,
        "rooms": lambda: listed(Room.objects.filter(is_private=False)),
        "private": private,
        "playing": cache(playing),
    }
    return render(request, "rooms/lobby.html", context, status=400 if form.errors else 200)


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
