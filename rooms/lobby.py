"""The pages on which games are found: each mode's lobby, and the queue for a quick match."""

from django.contrib.auth.decorators import login_required
from django.db.models import Count, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from core import parts
from engine import contests, ratings
from engine.bots import hiring
from engine.models import Mode
from players.actions import showing_refusal
from players.models import Player
from players.visitors import player_of
from rooms import blocking, bots, opening, quick
from rooms.forms import FilterForm, QuickForm, RoomForm
from rooms.models import Invitation, Room, Seeker

MAX_LISTED = 50


@parts.shared
@never_cache
def lobby(request: HttpRequest, mode: Mode) -> HttpResponse:
    form = RoomForm(request, mode)
    wanted = form.room()

    def open_it(player: Player) -> Room:
        assert wanted is not None
        wanted.id = form.cleaned_data["once"]
        return opening.open_room(wanted, creator=player, now=timezone.now())

    if room := form.attempt(open_it):
        return redirect(room)
    filters = FilterForm(request.GET)
    playing = Room.objects.filter(
        game_key=form.game_type.key, mode=mode, status=Room.Status.PLAYING, is_private=False
    )
    viewer_id = request.user.pk
    kept_from = blocking.kept_from(viewer_id)
    waiting = _open_rooms(form.game_type.key, mode).exclude(creator__in=kept_from)
    invited = Q(creator=viewer_id) | Q(pk__in=Invitation.objects.filter(player=viewer_id).values("room"))
    if filters.is_valid():
        least, most = filters.cleaned_data["least"], filters.cleaned_data["most"]
        waiting = waiting.filter(tickets__range=(least or 0, most or opening.MAX_TICKETS))
    context = {
        "mode": mode,
        "game_type": form.game_type,
        "form": form,
        "terms": wanted,
        "filters": filters,
        "kept_from": kept_from,
        "rooms": waiting.filter(is_private=False)[:MAX_LISTED],
        "private": waiting.filter(invited, is_private=True)[:MAX_LISTED],
        "playing": playing.prefetch_related("seats__player").order_by("-tickets", "created_at")[:5],
    }
    return render(request, "rooms/lobby.html", context, status=400 if form.errors else 200)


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
    seeker = Seeker.objects.filter(player=request.user.pk).first()
    paired = Room.objects.filter(
        is_quick=True, status=Room.Status.FULL, seats__player=request.user.pk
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
@login_required
def leave_queue(request: HttpRequest) -> HttpResponse:
    quick.stop_seeking(player=player_of(request), now=timezone.now())
    return redirect("quick")


@require_POST
@login_required
def queue_a_bot(request: HttpRequest) -> HttpResponse:
    with showing_refusal(request):
        hiring.check(strength := request.POST.get("strength", ""))
        bots.call_to_queue(Seeker.objects.filter(player=request.user.pk), strength, now=timezone.now())
    return redirect("quick")


def _quick_terms(form: QuickForm) -> Room | None:
    if "tickets" in form.errors:
        return None
    return quick.terms(form.game_type.key, form.cleaned_data["tickets"] if form.is_bound else 1)


def _open_rooms(game_key: str, mode: Mode) -> QuerySet[Room]:
    return (
        Room.objects.filter(game_key=game_key, mode=mode, status=Room.Status.OPEN)
        .select_related("creator")
        .annotate(taken=Count("seats"), rating=ratings.points_for("creator", game_key))
        .order_by("start_by")
    )
