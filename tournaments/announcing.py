"""What subscribers are told. The call to each match comes from its room."""

from collections.abc import Iterable
from datetime import datetime
from math import ceil

from django.utils.translation import gettext as _

from core.words import Words
from players import notifications
from players.models import Notification, Player
from tournaments.models import Event, Tournament


def subscribers(event: Event) -> Iterable[Player]:
    return Player.objects.filter(subscriptions__event=event, subscriptions__is_disqualified=False)


def followers(event: Event) -> Iterable[Player]:
    """Its subscribers, and those who have asked for a reminder."""
    return {*subscribers(event), *Player.objects.filter(reminders__event=event)}


def coming(tournament: Tournament, players: Iterable[Player], *, now: datetime) -> None:
    minutes = ceil((tournament.starts_at - now).total_seconds() / 60)

    def text() -> str:
        news = _("%(title)s starts in %(minutes)d min.") if minutes > 0 else _("%(title)s is about to start.")
        return news % {"title": tournament, "minutes": minutes}

    tell(tournament.event, players, f"coming:{tournament.number}:{tournament.event.revision}", text, now=now)


def tell(event: Event, players: Iterable[Player], about: str, text: Words, *, now: datetime) -> None:
    key, page = f"event:{event.pk}:{about}", event.get_absolute_url()
    notifications.notify(players, Notification.Kind.EVENT, key=key, text=text, page=page, now=now)
