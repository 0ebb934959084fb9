"""What the home page shows of the site's life. It is the same for everyone."""

from datetime import datetime, timedelta
from typing import Any

from django.db.models import Count

from engine import games
from engine.models import Result
from players import presence
from progress.models import Announcement
from rooms.models import Room
from tournaments.models import Event, Status

SHOWN = 4
ANNOUNCED_FOR = timedelta(days=7)
# Winners are looked for among so many of the latest rooms.
RECENT_ROOMS = 40


def read(*, now: datetime) -> dict[str, Any]:
    public = Room.objects.filter(is_private=False, game_key__in=games.installed())
    playing = public.filter(status=Room.Status.PLAYING).prefetch_related("seats__player")
    waiting = public.filter(status=Room.Status.OPEN, creator__isnull=False).select_related("creator")
    events = Event.objects.filter(status__in=[Status.OPEN, Status.RUNNING], game_key__in=games.installed())
    announced = Announcement.objects.filter(send_at__range=(now - ANNOUNCED_FOR, now))
    ended = public.filter(status=Room.Status.FINISHED).order_by("-ended_at").values_list("game", flat=True)
    winners = Result.objects.filter(run__game__in=list(ended[:RECENT_ROOMS]), place=1, ranked=True)
    winners = winners.filter(player__bot=None, player__is_active=True)
    return {
        "online": presence.online(now=now).count,
        "announcement": announced.order_by("-send_at").first(),
        "playing": playing.order_by("-tickets", "-created_at")[:2],
        "rooms": waiting.annotate(taken=Count("seats")).order_by("tickets", "start_by")[:SHOWN],
        "events": events.filter(entry_key="").order_by("starts_at")[:SHOWN],
        "winners": winners.select_related("player", "run__game").order_by("-ended_at")[:SHOWN],
    }
