"""The views of chat and invitations.

They answer with fragments, so that a refused text stays in its field.
"""

from typing import Any
from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import URLPattern, path
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from core import live
from core.refusals import Refusal
from players.visitors import check_rate, player_of, visitor_required
from rooms import chat
from rooms.models import Message, Room

MUTED = "chat_muted"


def context(request: HttpRequest, channel: chat.Channel) -> dict[str, Any]:
    is_muted = request.session.get(MUTED, False)
    return {
        "channel": channel,
        "is_muted": is_muted,
        "may_write": not chat.mutes_of(player_of(request).pk, timezone.now()),
        "chat": [] if is_muted else chat.messages_for(channel, player_of(request)),
    }


@never_cache
@visitor_required
def log(request: HttpRequest, kind: str, contest_id: UUID) -> HttpResponse:
    if not (channel := chat.Channel(kind, contest_id)).admits(player_of(request)):
        raise Http404
    return render(request, "rooms/chat_log.html", context(request, channel))


@require_POST
@visitor_required
def say(request: HttpRequest, kind: str, contest_id: UUID) -> HttpResponse:
    channel, text = chat.Channel(kind, contest_id), request.POST.get("text", "")
    try:
        check_rate(request, "any-chat", 40)
        chat.say(channel=channel, player=player_of(request), text=text, now=timezone.now())
    except Refusal as refusal:
        refused = {"channel": channel, "typed": text, "refusal": refusal}
        return render(request, "rooms/chat_form.html", refused, status=400)
    return render(request, "rooms/chat_form.html", {"channel": channel})


@require_POST
@visitor_required
def mute(request: HttpRequest, kind: str, contest_id: UUID) -> HttpResponse:
    request.session[MUTED] = "mute" in request.POST
    return redirect(kind, contest_id)


def routes(kind: str) -> list[URLPattern]:
    """For under an address that has a `contest_id`."""
    return [
        path("", log, {"kind": kind}, name=f"{kind}_chat"),
        path("say/", say, {"kind": kind}),
        path("mute/", mute, {"kind": kind}),
    ]


@require_POST
@visitor_required
def complain(request: HttpRequest, pk: int) -> HttpResponse:
    player = player_of(request)
    message = get_object_or_404(Message.objects.exclude(player=player), pk=pk)
    if not (channel := chat.Channel.of(message)).admits(player):
        raise Http404
    if "report" in request.POST:
        chat.report(message=message, reporter=player, now=timezone.now())
        return HttpResponse(_("Reported. Staff will read it."))
    chat.block(player=player, other=message.player)
    live.publish(channel.topic)
    if message.room:
        live.publish(message.room.topic)
    return HttpResponse(_("Blocked."))


@never_cache
@visitor_required
def blocks(request: HttpRequest) -> HttpResponse:
    own = player_of(request).blocks.select_related("blocked")
    if request.method == "POST":
        own.filter(blocked__username=request.POST.get("name", "").replace("\0", "")).delete()
    return render(request, "rooms/blocks.html", {"blocks": own})


@require_POST
@visitor_required
def invite(request: HttpRequest, room_id: UUID) -> HttpResponse:
    room, name = get_object_or_404(Room, pk=room_id), request.POST.get("name", "")
    try:
        check_rate(request, "any-invitation", 12)
        guest = chat.invite(room=room, player=player_of(request), name=name, now=timezone.now())
    except Refusal as refusal:
        return render(
            request, "rooms/invite.html", {"room": room, "typed": name, "refusal": refusal}, status=400
        )
    return render(request, "rooms/invite.html", {"room": room, "invited": guest})
