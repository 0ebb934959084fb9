"""Which players the site has just kept waiting, so that no deadline is held against them."""

from collections.abc import Iterable
from datetime import datetime, timedelta
from importlib import import_module

from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.core.cache import cache

from players.visitors import visitor_in

# From each note of a delay, and from a refusal.
TIME_TO_RETRY = timedelta(seconds=30)
EVERYONE = "delayed:everyone"


def note(session_key: str, *, now: datetime) -> None:
    session = import_module(settings.SESSION_ENGINE).SessionStore(session_key)
    stand_in = None if SESSION_KEY in session else visitor_in(None, session)
    if player_id := session.get(SESSION_KEY, stand_in and stand_in.pk):
        cache.set(f"delayed:{player_id}", now + TIME_TO_RETRY, 2 * TIME_TO_RETRY.total_seconds())


def note_everyone(*, now: datetime) -> None:
    """A web process is behind. Then news, sockets and the notes of single delays are all late."""
    cache.set(EVERYONE, now + TIME_TO_RETRY, 2 * TIME_TO_RETRY.total_seconds())


def is_everyone_excused(*, now: datetime) -> bool:
    return bool(cache.get(EVERYONE, now) > now)


def excused_until(player_ids: Iterable[int], *, now: datetime) -> dict[int, datetime]:
    """Those of the players who may still be trying again, each with the end of their time for that."""
    keys = {f"delayed:{pk}": pk for pk in player_ids}
    noted = cache.get_many([EVERYONE, *keys])
    ends = {pk: max(noted.get(key, now), noted.get(EVERYONE, now)) for key, pk in keys.items()}
    return {pk: until for pk, until in ends.items() if until > now}
