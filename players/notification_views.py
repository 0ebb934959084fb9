from datetime import datetime, timedelta
from typing import Any

from django.contrib.auth.decorators import login_required
from django.db.models import Case, Q, QuerySet, When
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from core import brand, live, prepared
from core.refusals import Refusal
from players import push
from players.models import Notification
from players.visitors import player_of, visitor_required

FRESH_FOR = timedelta(seconds=8)
MOST_UNREAD = 9


@prepared.objects()
def _unread(player_id: int, now: datetime) -> QuerySet[Notification]:
    """Calls first, then invitations, then the newest."""
    urgency = Case(
        When(Q(until=None) | Q(until__lte=now), then=2), When(kind=Notification.Kind.CALL, then=0), default=1
    )
    return Notification.objects.filter(player=player_id, is_read=False).order_by(urgency, "-pk")[:12]


def unread_for(player_id: int | None, page: str) -> dict[str, Any]:
    """The bell's count, and the toasts that lead away from `page`."""
    now = timezone.now()
    unread = _unread(player_id, now) if player_id else []
    ends = [(each, each.until or each.created_at + FRESH_FOR) for each in unread if each.page != page]
    toasts = [(each, end) for each, end in ends if end > now]
    return {"count": min(len(unread), MOST_UNREAD), "toasts": toasts[:3], "page": page, "now": now}


@never_cache
@login_required
def listing(request: HttpRequest) -> HttpResponse:
    own = Notification.objects.filter(player=request.user.pk)
    latest = list(own.order_by("-pk")[:30])
    # Calls stay in sight until they are answered.
    if own.filter(~Q(until__gt=timezone.now()), is_read=False).update(is_read=True):
        live.tell(latest[0].player_id)
    return render(request, "players/notifications.html", {"notifications": latest})


@never_cache
@login_required
def newest(request: HttpRequest) -> HttpResponse:
    """For the service worker, after a push."""
    kinds = Notification.Kind.CALL, Notification.Kind.INVITATION, Notification.Kind.EVENT
    unread = _unread(player_of(request).pk, timezone.now())
    found = next((each for each in unread if each.kind in kinds), None)
    news = {"text": found.text, "page": found.page} if found else {}
    return JsonResponse(news | {"title": brand.current().name})


@require_POST
@login_required
def choose_push(request: HttpRequest) -> HttpResponse:
    change = push.unsubscribe if "stop" in request.POST else push.subscribe
    try:
        change(player_of(request), request.POST.get("endpoint", ""))
    except Refusal as refusal:
        return HttpResponse(str(refusal), "text/plain; charset=utf-8", status=400)
    return HttpResponse(status=204)


@visitor_required
def follow(request: HttpRequest, pk: int) -> HttpResponse:
    notification = get_object_or_404(Notification, pk=pk, player=player_of(request))
    if notification.kind != Notification.Kind.CALL:
        Notification.objects.filter(pk=pk).update(is_read=True)
        live.tell(notification.player_id)
    return redirect(notification.page)


@require_POST
@visitor_required
def dismiss(request: HttpRequest, pk: int) -> HttpResponse:
    notification = get_object_or_404(Notification, pk=pk, player=player_of(request))
    Notification.objects.filter(pk=pk).update(is_read=True)
    live.tell(notification.player_id)
    return HttpResponse(status=204)
