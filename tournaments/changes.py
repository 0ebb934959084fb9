"""What every change of an event begins and ends with."""

from datetime import datetime, timedelta
from uuid import UUID

from django.utils.translation import gettext as _

from core import live
from core.refusals import Refusal
from engine import contests
from engine.outages import heartbeat
from tournaments.models import Event, Status

# From this long before a start, its subscribers are told of it and outages move it.
NOTICE = timedelta(minutes=15)
# In one transaction. A large event must not hold its players' locks for long.
MATCHES_AT_ONCE = 12
FEES_AT_ONCE = 32


def lock(event_id: UUID) -> Event:
    """The event, under the event's lock, and with its starts and an arena's end moved past any outage."""
    contests.lock(contests.name("event", "", event_id))
    event = Event.objects.get(pk=event_id)
    for tournament in event.tournaments.filter(status=Status.OPEN):
        starts_at, counted_at = heartbeat.postpone(tournament.starts_at, since=tournament.outages_counted_at)
        if counted_at != tournament.outages_counted_at:
            tournament.starts_at, tournament.outages_counted_at = starts_at, counted_at
            tournament.save()
            if tournament.number == 1:
                event.starts_at = starts_at
            save(event, due_at=counted_at)
    for arena in event.tournaments.filter(status=Status.RUNNING) if event.style.is_timed else ():
        assert arena.pairs_until is not None
        pairs_until, counted_at = heartbeat.postpone(arena.pairs_until, since=arena.outages_counted_at)
        if counted_at != arena.outages_counted_at:
            arena.pairs_until, arena.outages_counted_at = pairs_until, counted_at
            arena.save()
            save(event, due_at=counted_at)
    return event


def check_revision(event: Event, seen: int | None) -> None:
    """So that nobody pays on terms that they have not seen."""
    if seen not in (None, event.revision):
        raise Refusal(_("Its creator has just changed the terms. Read them again. Nothing was charged."))


def save(event: Event, *, due_at: datetime | None = None) -> None:
    if due_at:
        contests.wake(event.contest, at=due_at)
    event.version += 1
    event.save()
    live.publish(event.topic)
    live.publish("events")
