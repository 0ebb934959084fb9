"""Keeps the daily sums up to date. It reads each new row once, and an existing site's in the same way."""

from collections.abc import Callable
from datetime import datetime, timedelta
from typing import Any

from django.db.models import F, Max, Model
from django.http import HttpRequest
from django.utils import timezone

from core import deadlines, locks
from engine.models import Record
from figures import activity, money, tallies, visits
from figures.models import Cursor, GuestLogin, Measure
from figures.tallies import Batch, Sums
from players.models import Player
from players.visitors import GUEST
from wallet.models import Transfer, Wallet

EVERY = timedelta(minutes=1)
# A transaction that has taken an id is expected to commit within this time.
COMMIT_WITHIN = timedelta(minutes=1)
MAX_ROWS = 1000
MAX_GUEST_LOGINS = 20
# Players come first, since the others' rows count towards the day of their sign-up.
TABLES: dict[str, tuple[type[Model], Callable[[int, int], Batch]]] = {
    "players": (Player, activity.read_players),
    "wallets": (Wallet, activity.read_wallets),
    "records": (Record, activity.read_games),
    "transfers": (Transfer, money.read_transfers),
}


def catch_up(now: datetime) -> datetime | None:
    """One bounded step. Rows are read outside the transaction, so that moves do not wait for that."""
    if visits.waiting(now):
        _store_visits(now)
    cursors = Cursor.objects.in_bulk()
    if len(cursors) == len(TABLES):
        if _count_next_rows(cursors) or _count_guest_logins(cursors["players"], now):
            return now + deadlines.SOON
        if any(abs(now - each.seen_at) < COMMIT_WITHIN for each in cursors.values()):
            return None
    newest = _newest_ids()
    if cursors and all(each.safe_id == each.seen_id == newest[name] for name, each in cursors.items()):
        return None
    _move_cursors(cursors, newest, now)
    return now + deadlines.SOON


def is_far_behind() -> bool:
    cursors = Cursor.objects.all()
    return not cursors or any(each.seen_id - each.counted_id > 10 * MAX_ROWS for each in cursors)


def note_guest_login(request: HttpRequest | None, user: Player, **signal: Any) -> None:
    if GUEST in getattr(request, "session", ()):
        GuestLogin.objects.create(player=user, at=timezone.now())


def _newest_ids() -> dict[str, int]:
    """Players last, so that every player whom another row names is included."""
    return {
        name: model._default_manager.aggregate(newest=Max("pk", default=0))["newest"]
        for name, (model, _) in reversed(TABLES.items())
    }


@locks.atomic
def _move_cursors(read: dict[str, Cursor], newest: dict[str, int], now: datetime) -> None:
    _lock()
    for name, newest_id in newest.items():
        if cursor := read.get(name):
            unmoved = Cursor.objects.filter(pk=name, seen_at=cursor.seen_at)
            unmoved.update(safe_id=F("seen_id"), seen_id=newest_id, seen_at=now)
        else:
            Cursor.objects.get_or_create(pk=name, defaults={"seen_id": newest_id, "seen_at": now})


def _count_next_rows(cursors: dict[str, Cursor]) -> bool:
    """Return True if there were rows to count."""
    for name, (_, read) in TABLES.items():
        cursor = cursors[name]
        if cursor.counted_id < cursor.safe_id:
            last_id = min(cursor.safe_id, cursor.counted_id + MAX_ROWS)
            _store_rows(cursor, last_id, read(cursor.counted_id + 1, last_id))
            return True
    return False


@locks.atomic
def _store_rows(cursor: Cursor, last_id: int, batch: Batch) -> None:
    _lock()
    # Another process may have counted them meanwhile.
    if Cursor.objects.filter(pk=cursor.pk, counted_id=cursor.counted_id).update(counted_id=last_id):
        tallies.store(batch)


def _count_guest_logins(players: Cursor, now: datetime) -> bool:
    """Return True if more may be waiting."""
    due = GuestLogin.objects.filter(player__lte=players.counted_id, at__lte=now - COMMIT_WITHIN)
    logins = list(due[:MAX_GUEST_LOGINS])
    for login in logins:
        _store_guest_login(login.pk, activity.read_plays_of(login.player_id))
    return len(logins) == MAX_GUEST_LOGINS


@locks.atomic
def _store_guest_login(login_id: int, batch: Batch) -> None:
    _lock()
    tallies.store(batch)
    GuestLogin.objects.filter(pk=login_id).delete()


@locks.atomic
def _store_visits(now: datetime) -> None:
    _lock()
    tallies.store(Batch(Sums({(day, Measure.VISITS, ""): count for day, count in visits.take(now).items()})))


def _lock() -> None:
    locks.take(locks.Level.LEADERBOARD, "figures")
