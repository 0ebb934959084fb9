"""Knowing when the site was down, so that nobody loses a stake to it."""

from datetime import datetime, timedelta
from typing import NamedTuple

from django.db import transaction
from django.utils import timezone

from core import deadlines
from engine.models import Heartbeat, Outage
from engine.outages import pausing


class Pulse(NamedTuple):
    """What this process last read of the heartbeat, so that a move costs no query."""

    silent_after: datetime | None = None
    outage_end: datetime | None = None

    def is_fresh(self, now: datetime) -> bool:
        return self.silent_after is not None and now <= self.silent_after

    def is_silent(self, now: datetime) -> bool:
        return self.silent_after is not None and now > self.silent_after


pulse = Pulse()


def listen() -> Pulse:
    global pulse
    heartbeat = Heartbeat.get_solo()
    silent_after = heartbeat.last_at and heartbeat.last_at + timedelta(seconds=heartbeat.longest_gap_s)
    pulse = Pulse(silent_after, last_outage_end())
    return pulse


@transaction.atomic
def beat_now() -> None:
    """The time is read once the database answers. Read before that, it would hide part of an outage."""
    Heartbeat.objects.select_for_update().first()
    beat(now=timezone.now())
    transaction.on_commit(listen)


@transaction.atomic(savepoint=False)
def beat(*, now: datetime) -> None:
    heartbeat, _ = Heartbeat.objects.select_for_update().get_or_create(id=1)
    if heartbeat.last_at and now <= heartbeat.last_at:
        return
    if heartbeat.last_at and _is_silent(heartbeat, now):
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
    return heartbeat.last_at is not None and _is_silent(heartbeat, now)


def caught_up(now: datetime) -> datetime:
    """The time from which to start a game. `now` may have been read before a long wait for the database."""
    heartbeat, real = Heartbeat.get_solo(), timezone.now()
    if heartbeat.last_at is None:
        return now
    return max(now, real if _is_silent(heartbeat, real) else heartbeat.last_at)


def long_outages(*, since: datetime) -> list[Outage]:
    """Those after which the players cannot be expected to be still there."""
    ended = Outage.objects.filter(ended_at__gt=since).order_by("ended_at")
    return [outage for outage in ended if _is_long(outage, Heartbeat.get_solo())]


def postpone(deadline: datetime, *, since: datetime) -> tuple[datetime, datetime]:
    """A waiting deadline, moved by the outages after `since`; and the `since` to give next time."""
    for outage in Outage.objects.filter(ended_at__gt=since).order_by("ended_at"):
        if outage.began_at < deadline:
            deadline += outage.ended_at - max(outage.began_at, since)
        since = outage.ended_at
    return deadline, since


def last_beat() -> datetime | None:
    return Heartbeat.get_solo().last_at


def last_outage_end() -> datetime | None:
    return Outage.objects.order_by("ended_at").values_list("ended_at", flat=True).last()


def _is_silent(heartbeat: Heartbeat, now: datetime) -> bool:
    return heartbeat.last_at is None or now - heartbeat.last_at > timedelta(seconds=heartbeat.longest_gap_s)


def _is_long(outage: Outage, heartbeat: Heartbeat) -> bool:
    return outage.length > timedelta(seconds=heartbeat.longest_pause_s)
