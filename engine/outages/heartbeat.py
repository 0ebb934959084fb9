"""Knowing when the site was down, so that nobody loses a stake to it."""

from collections.abc import Mapping
from datetime import datetime, timedelta
from typing import NamedTuple

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from core import deadlines, prepared
from core.models import Deadline
from engine.models import Heartbeat, Outage
from engine.outages import jumps, pausing

# The length that is recorded for the outage of a clock that was set back.
JUMP_GAP = timedelta(seconds=jumps.SETTLE_S)


class Pulse(NamedTuple):
    """What this process last read of the heartbeat, so that a move costs no query."""

    silent_after: datetime | None = None
    outage_end: datetime | None = None
    delays_ms: Mapping[
        int, int
    ] = {}  # of the live games that have had a pause, in case its broadcast was lost

    def is_fresh(self, now: datetime) -> bool:
        return self.silent_after is not None and not self.is_silent(now)

    def is_silent(self, now: datetime) -> bool:
        return (self.silent_after is not None and now > self.silent_after) or bool(jumps.size_s())


pulse = Pulse()


def listen() -> Pulse:
    global pulse
    heartbeat = Heartbeat.get_solo()
    silent_after = heartbeat.last_at and heartbeat.last_at + timedelta(seconds=heartbeat.longest_gap_s)
    pulse = Pulse(silent_after, last_outage_end(), pausing.delays_ms())
    return pulse


def start() -> None:
    """Called by a web process before it serves. The clock may have been set back while the site was down."""
    with transaction.atomic():
        heartbeat, now = Heartbeat.objects.select_for_update().first(), timezone.now()
        if heartbeat and heartbeat.last_at and heartbeat.last_at > now + JUMP_GAP:
            beat(now=now, has_jumped=True)
    jumps.watch()


def beat_now() -> None:
    """The time is read once the database answers. Read before that, it would hide part of an outage."""
    with transaction.atomic():
        Heartbeat.objects.select_for_update().first()
        now, has_jumped = timezone.now(), bool(jumps.size_s())
        if jumps.is_settling():
            return
        beat(now=now, has_jumped=has_jumped)
    listen()
    if has_jumped:
        jumps.watch()


@transaction.atomic(savepoint=False)
def beat(*, now: datetime, has_jumped: bool = False) -> None:
    """A jump of the clock is an outage. Each process reports it, and the later ones only renew the pause."""
    heartbeat, _ = Heartbeat.objects.select_for_update().get_or_create(id=1)
    if heartbeat.last_at and now <= heartbeat.last_at:
        if not has_jumped:
            return
        _shift_times(now - JUMP_GAP - heartbeat.last_at)
        heartbeat.last_at = now - JUMP_GAP
    if heartbeat.last_at and (has_jumped or _is_silent(heartbeat, now)):
        outage = Outage.objects.create(began_at=heartbeat.last_at, ended_at=now)
        pausing.stop_games(outage, for_good=_is_long(outage, heartbeat))
        deadlines.wake_contests(at=now)
    heartbeat.last_at = now
    heartbeat.save(update_fields=["last_at"])


def was_down(began_at: datetime, ended_at: datetime, *, now: datetime) -> bool | None:
    """Whether an outage overlaps this span. None while the span ends in a silence that may yet become one."""
    # Read before the outages: a beat that ends a silence in between then shows in one or the other.
    heartbeat = Heartbeat.get_solo()
    if Outage.objects.filter(ended_at__gt=began_at, began_at__lt=ended_at).exists():
        return True
    if heartbeat.last_at and heartbeat.last_at >= ended_at:
        return False
    return True if _is_silent(heartbeat, now) else None


def up_until(moment: datetime) -> datetime:
    """How far up to `moment` anything may be decided. Call it before reading a game, a deadline or an outage.

    Only a later heartbeat can record an outage, so what is read afterwards allows for all until then.
    """
    return min(moment, last_beat() or moment)


def has_stopped(*, now: datetime) -> bool:
    """Return True in an outage that no heartbeat has ended yet."""
    heartbeat = Heartbeat.get_solo()
    return heartbeat.last_at is not None and (_is_silent(heartbeat, now) or bool(jumps.size_s()))


def caught_up(now: datetime) -> datetime:
    """The time from which to start a game. `now` may have been read before a long wait for the database."""
    heartbeat, real = Heartbeat.get_solo(), timezone.now()
    if heartbeat.last_at is None:
        return now
    return max(now, real if _is_silent(heartbeat, real) else heartbeat.last_at)


def long_outages(*, since: datetime) -> list[Outage]:
    """Those after which the players cannot be expected to be still there."""
    return [outage for outage in _outages_after(since) if _is_long(outage, Heartbeat.get_solo())]


def postpone(deadline: datetime, *, since: datetime) -> tuple[datetime, datetime]:
    """A waiting deadline, moved by the outages after `since`; and the `since` to give next time."""
    for outage in _outages_after(since):
        if outage.began_at < deadline:
            deadline += outage.ended_at - max(outage.began_at, since)
        since = outage.ended_at
    return deadline, since


def last_beat() -> datetime | None:
    return Heartbeat.get_solo().last_at


def last_outage_end() -> datetime | None:
    return next((outage.ended_at for outage in _latest_outage()), None)


@prepared.objects()
def _latest_outage() -> QuerySet[Outage]:
    return Outage.objects.order_by("-ended_at")[:1]


@prepared.objects()
def _outages_after(since: datetime) -> QuerySet[Outage]:
    return Outage.objects.filter(ended_at__gt=since).order_by("ended_at")


def _shift_times(by: timedelta) -> None:
    """Follow a clock that was set back. Past outages move too, or new games would seem to meet them."""
    pausing.shift_games(by)
    Outage.objects.update(began_at=F("began_at") + by, ended_at=F("ended_at") + by)
    Deadline.objects.update(due_at=F("due_at") + by, leased_until=F("leased_until") + by)


def _is_silent(heartbeat: Heartbeat, now: datetime) -> bool:
    return heartbeat.last_at is None or now - heartbeat.last_at > timedelta(seconds=heartbeat.longest_gap_s)


def _is_long(outage: Outage, heartbeat: Heartbeat) -> bool:
    return outage.length > timedelta(seconds=heartbeat.longest_pause_s)
