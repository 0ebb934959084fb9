"""Finding players, and the buttons on a profile."""

from django.contrib.auth.decorators import login_required
from django.db.models.functions import Length
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from people import following
from players import names, visitors
from players.actions import showing_refusal
from players.models import Player
from progress.pages.profiles import named
from rooms import chat, friendly, friendly_views

MAX_FOUND = 20
CHALLENGES_A_MINUTE = 3


@never_cache
def people(request: HttpRequest) -> HttpResponse:
    query = request.GET.get("q", "").replace("\0", "").strip().removeprefix("@")[: 2 * names.LONGEST]
    players = Player.objects.filter(is_active=True, guest=None, bot=None, username__icontains=query)
    context = {
        "query": query,
        "found": players.order_by(Length("username"), "username")[:MAX_FOUND] if query else [],
        "doings": isinstance(request.user, Player) and following.doings(request.user, now=timezone.now()),
    }
    return render(request, "people/people.html", context)


@require_POST
def challenge(request: HttpRequest, name: str) -> HttpResponse:
    other, now = named(name), timezone.now()
    with showing_refusal(request):
        visitors.check_rate(request, "challenge", CHALLENGES_A_MINUTE)
        room, host = friendly_views.open_for(request), visitors.player_of(request)
        with showing_refusal(request):
            if hasattr(other, "bot"):
                friendly.add_bot(room_id=room.pk, host=host, strength=other.bot.strength, now=now)
            else:
                chat.invite(room=room, player=host, name=other.username, now=now)
        return redirect(room)
    return redirect(other)


@require_POST
@login_required
def follow(request: HttpRequest, name: str) -> HttpResponse:
    player, other = visitors.player_of(request), named(name)
    with showing_refusal(request):
        if "stop" in request.POST:
            player.follows.filter(followed=other).delete()
        else:
            following.follow(player, other)
    return redirect(other)


@require_POST
@login_required
def block(request: HttpRequest, name: str) -> HttpResponse:
    player, other = visitors.player_of(request), named(name)
    with showing_refusal(request):
        if "stop" in request.POST:
            player.blocks.filter(blocked=other).delete()
        else:
            chat.block(player=player, other=other)
    return redirect(other)
