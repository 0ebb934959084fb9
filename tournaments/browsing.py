"""The pages on which events are found and made."""

from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.functional import SimpleLazyObject
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from core import parts, rates
from core.refusals import Refusal
from engine import games
from engine.models import Mode
from players.visitors import player_of, visitor_id
from tournaments.creating import create_event
from tournaments.forms import EventForm
from tournaments.models import Event, Status

PER_PAGE = 12
CREATING_RATE = "30/hour"


@parts.shared
@never_cache
def browse(request: HttpRequest, is_tour: bool) -> HttpResponse:
    events = Event.objects.filter(Q(size__gt=1) if is_tour else Q(size=1))
    game_type = games.get_or_404(key, Mode.TOURNAMENT) if (key := request.GET.get("game")) else None
    events = events.filter(game_key__in=[key] if game_type else games.installed())
    live = events.filter(status__in=[Status.OPEN, Status.RUNNING]).annotate(
        taken=Count("subscriptions", filter=Q(subscriptions__is_disqualified=False))
    )
    past = events.filter(status=Status.FINISHED).prefetch_related("tournaments__champion__player")
    past = past.order_by("-starts_at", "pk")
    coming = live.filter(status=Status.OPEN).order_by("starts_at", "pk")
    own = events.filter(subscriptions__player=visitor_id(request) or 0, subscriptions__is_disqualified=False)
    context = {
        "is_tour": is_tour,
        "game_type": game_type,
        "mode": Mode.TOUR if is_tour else Mode.TOURNAMENT,
        "coming": SimpleLazyObject(lambda: Paginator(coming, PER_PAGE).get_page(request.GET.get("coming"))),
        "running": live.filter(status=Status.RUNNING).order_by("-taken", "pk")[: 2 * PER_PAGE],
        "past": SimpleLazyObject(lambda: Paginator(past, PER_PAGE // 2).get_page(request.GET.get("past"))),
        "entered": own.filter(status__in=[Status.OPEN, Status.RUNNING]).order_by("starts_at", "pk"),
        "cancelled": own.filter(status=Status.CANCELLED).order_by("-starts_at", "pk")[:PER_PAGE],
    }
    return render(request, "tournaments/browse.html", context)


@never_cache
@login_required
def create(request: HttpRequest, is_tour: bool) -> HttpResponse:
    game_type = games.get_or_404(request.GET.get("game"), Mode.TOURNAMENT)
    form = EventForm(
        request.POST if request.method == "POST" else None, is_tour=is_tour, game_key=game_type.key
    )
    if form.is_valid() and (event := form.event()):
        event.id, event.title = form.cleaned_data["once"], form.cleaned_data["title"]
        event.creator = player_of(request)
        try:
            if not rates.allow(CREATING_RATE, "new-event", str(event.creator.pk)):
                raise Refusal(_("That is too many new events for one hour. Try again later."))
            return redirect(create_event(event, form.starts(), now=timezone.now()))
        except Refusal as refusal:
            form.add_error(None, str(refusal))
    context = {"form": form, "is_tour": is_tour} | form.quote()
    return render(request, "tournaments/create.html", context, status=400 if form.errors else 200)


@require_POST
def quote(request: HttpRequest, is_tour: bool) -> HttpResponse:
    return render(request, "tournaments/costs.html", EventForm(request.POST, is_tour=is_tour).quote())
