"""News for one player, shown on whatever page they are on."""

from collections.abc import Iterable
from datetime import datetime
from functools import cache, partial

from django.db.models import QuerySet

from core import live
from core.words import Words, say
from players import push
from players.models import Notification, Player


def notify(
    players: Iterable[Player],
    kind: Notification.Kind,
    *,
    key: str,
    text: Words,
    page: str,
    until: datetime | None = None,
    now: datetime,
) -> None:
    """Once for each player and key. One with `until` is a call: it stays in sight, and counts down."""
    text_in = cache(partial(say, text))
    rows = [
        Notification(
            player=player,
            kind=kind,
            key=key,
            text=text_in(player.language),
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
    if kind == Notification.Kind.INVITATION:
        push.wake([row.player for row in rows], now=now)


def call(
    players: Iterable[Player],
    *,
    key: str,
    text: Words,
    page: str,
    until: datetime,
    starts_at: datetime | None = None,
    now: datetime,
) -> None:
    """Call players to a game, in place of any earlier call with this key.

    It counts down to `until`; or to `starts_at`, and from then on says that the game is running.
    The socket carries all of it, so a busy site cannot hold it up.
    """
    kind, text_in = Notification.Kind.CALL, cache(partial(say, text))
    fields = {"page": page, "until": until, "starts_at": starts_at}
    rows = [
        Notification(
            player=player,
            kind=kind,
            key=key,
            text=text_in(player.language),
            to_mail=kind in player.mail_kinds,
            created_at=now,
            **fields,
        )
        for player in players
    ]
    Notification.objects.bulk_create(
        rows,
        update_conflicts=True,
        unique_fields=["player", "key"],
        update_fields=[*fields, "text", "is_read"],
    )
    times = {"until": until.isoformat(), "starts_at": starts_at and starts_at.isoformat()}
    for row in rows:
        live.tell(row.player_id, call={"text": row.text} | fields | times)
    if starts_at is None:  # Whoever is called to a countdown has just pressed something.
        push.wake([row.player for row in rows], now=now)


def extend_calls(page: str, *, until: datetime) -> None:
    _change(_calls_to(page), until=until)


def end_calls(page: str, *, player_ids: list[int] | None = None) -> None:
    calls = _calls_to(page)
    _change(calls if player_ids is None else calls.filter(player__in=player_ids), until=None, is_read=True)


def _calls_to(page: str) -> QuerySet[Notification]:
    return Notification.objects.filter(page=page, until__isnull=False)


def _change(calls: QuerySet[Notification], **fields: object) -> None:
    if player_ids := list(calls.values_list("player", flat=True)):
        calls.update(**fields)
    for player_id in player_ids:
        live.tell(player_id)
