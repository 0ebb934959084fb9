"""The page on which events are found."""

from django.core.paginator import Paginator
from django.db.models import Count, OuterRef, Q, Subquery, Sum
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.functional import SimpleLazyObject
from django.views.decorators.cache import never_cache

from core import parts
from engine import games
from engine.models import Mode
from players.visitors import visitor_id
from tournaments.models import Event, Gift, Status, Subscription

PER_PAGE = 12


@parts.shared
@never_cache
def browse(request: HttpRequest, is_tour: bool) -> HttpResponse:
    events = Event.objects.filter(Q(size__gt=1) if is_tour else Q(size=1))
    game_type = games.get_or_404(key, Mode.TOURNAMENT) if (key := request.GET.get("game")) else None
    events = events.filter(game_key__in=[key] if game_type else games.installed())
    public = events.filter(entry_key="")
    added = Gift.objects.filter(event=OuterRef("pk")).values("event").annotate(units=Sum("stake__units"))
    live = public.filter(status__in=[Status.OPEN, Status.RUNNING]).annotate(
        taken=Count("subscriptions", filter=Q(subscriptions__is_disqualified=False)),
        added_units=Subquery(added.values("units")),
    )
    past = public.filter(status=Status.FINISHED).prefetch_related("tournaments__champion__player")
    past = past.order_by("-starts_at", "pk")
    coming = live.filter(status=Status.OPEN).order_by("starts_at", "pk")
    viewer = visitor_id(request) or 0
    joined = Subscription.objects.filter(player=viewer, is_disqualified=False)
    own = events.filter(Q(pk__in=joined.values("event")) | Q(creator=viewer))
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
