"""News for one player, shown on whatever page they are on."""

from collections.abc import Iterable
from datetime import datetime

from django.db.models import QuerySet

from players import live
from players.models import Notification, Player


def notify(
    players: Iterable[Player],
    kind: Notification.Kind,
    *,
    key: str,
    text: str,
    page: str,
    until: datetime | None = None,
    now: datetime,
) -> None:
    """Once for each player and key. One with `until` is a call: it stays in sight, and counts down."""
    rows = [
        Notification(
            player=player,
            kind=kind,
            key=key,
            text=text,
            page=page,
            until=until,
            to_mail=kind in player.mail_kinds,
            created_at=now,
        )
        for player in players
    ]
    Notification.objects.bulk_create(rows, ignore_conflicts=True)
    for row in rows:
        live.tell(row.player_id)


def extend_calls(page: str, *, until: datetime) -> None:
    _change(_calls_to(page), until=until)


def end_calls(page: str) -> None:
    _change(_calls_to(page), until=None, is_read=True)


def _calls_to(page: str) -> QuerySet[Notification]:
    return Notification.objects.filter(page=page, until__isnull=False)


def _change(calls: QuerySet[Notification], **fields: object) -> None:
    for player_id in calls.values_list("player", flat=True):
        live.tell(player_id)
    calls.update(**fields)
