"""Who is online: whoever has a socket. Each web process counts its own, and tells the others by one row."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime, timedelta
from uuid import uuid4

from django.utils import timezone

from players.models import Presence

REPORT_EVERY_S = 10
STALE_AFTER = timedelta(seconds=3 * REPORT_EVERY_S)

_process = uuid4()
_sockets = Counter[int | str]()


@dataclass(frozen=True)
class Online:
    player_ids: set[int]
    count: int


@contextmanager
def counting(who: int | str) -> Iterator[None]:
    """`who` is a player's id, or any text that tells one stranger from another."""
    _sockets[who] += 1
    try:
        yield
    finally:
        _sockets[who] -= 1
        if not _sockets[who]:
            del _sockets[who]


def report() -> None:
    now = timezone.now()
    _own_row(now).save()
    Presence.objects.filter(seen_at__lt=now - STALE_AFTER).delete()


def online(*, now: datetime) -> Online:
    rows = [_own_row(now), *Presence.objects.filter(seen_at__gte=now - STALE_AFTER).exclude(pk=_process)]
    player_ids = {pk for row in rows for pk in row.player_ids}
    return Online(player_ids, len(player_ids) + sum(row.strangers for row in rows))


def _own_row(now: datetime) -> Presence:
    here = list(_sockets)
    player_ids = [who for who in here if isinstance(who, int)]
    return Presence(
        process=_process, player_ids=player_ids, strangers=len(here) - len(player_ids), seen_at=now
    )
