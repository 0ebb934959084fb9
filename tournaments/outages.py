"""What a long outage does to an event: its players have left, and must not lose by walkover."""

from datetime import datetime, timedelta

from django.db.models import F, Q
from django.utils.translation import gettext_lazy

from engine.models import Outage
from engine.outages import heartbeat
from rooms.closing import close_if_over
from rooms.models import Room, Stop
from tournaments import announcing, changes, drawing, matches, paying
from tournaments.models import Cause, Event, Match, Status

PAUSE = timedelta(minutes=15)
CANCEL_AFTER = timedelta(hours=1)


def allow_for(event: Event, *, now: datetime) -> bool:
    """Pause or cancel the event after long outages. Return True if any outage was new to it.

    The caller holds the event's lock.
    """
    latest = heartbeat.last_outage_end()
    if latest is None or latest <= event.outages_counted_at:
        return False
    for outage in heartbeat.long_outages(since=event.outages_counted_at):
        latest = max(latest, outage.ended_at)
        _take_back_calls(event, outage, now)
        _take_in_results(event, outage, now)
        # An outage leaves a start that it has moved at most this far behind its end.
        is_near = Q(status=Status.OPEN, starts_at__lte=outage.ended_at + changes.NOTICE)
        if not event.tournaments.filter(is_near | Q(status=Status.RUNNING)).exists():
            continue
        if outage.length > CANCEL_AFTER:
            paying.call_off(event, Cause.OUTAGE, now=now)
            break
        _pause(event, outage, now)
    event.outages_counted_at = latest
    return True


def _take_back_calls(event: Event, outage: Outage, now: datetime) -> None:
    """Matches that had not begun before the outage are called again. One that had may have been decided."""
    for match in Match.objects.filter(tournament__event=event, state=Match.State.CALLED):
        room = match.room
        assert room is not None
        is_earlier = (room.game.started_at or room.ended_at or now) <= outage.began_at
        close_if_over(room_id=room.pk, now=now, abort=None if is_earlier else Stop.OUTAGE)
        if not is_earlier and not Room.objects.filter(pk=room.pk, status=Room.Status.FINISHED).exists():
            match.room, match.state = None, Match.State.DRAWN
            match.save()


def _take_in_results(event: Event, outage: Outage, now: datetime) -> None:
    """So that a final which was decided before the outage stands."""
    for tournament in event.tournaments.filter(status=Status.RUNNING):
        matches.collect_ended(tournament, now=now)
        drawing.go_on_if_idle(tournament, up_at=outage.began_at, now=now)


def _pause(event: Event, outage: Outage, now: datetime) -> None:
    resumes_at = now + PAUSE
    # An arena's time stands still meanwhile. The outage itself has been added already.
    arenas = event.tournaments.filter(status=Status.RUNNING, pairs_until__gt=outage.began_at)
    arenas.update(pairs_until=F("pairs_until") + (resumes_at - max(now, event.resumes_at or now)))
    event.resumes_at = resumes_at
    event.tournaments.filter(status=Status.OPEN, starts_at__lt=resumes_at).update(starts_at=resumes_at)
    if event.status == Status.OPEN:
        event.starts_at = resumes_at
    text = gettext_lazy(
        "The site was down, so %(event)s waits for its players. It goes on in %(minutes)d minutes."
    )
    names = {"event": event, "minutes": PAUSE // timedelta(minutes=1)}
    announcing.tell(
        event, announcing.subscribers(event), f"outage:{outage.pk}", lambda: text % names, now=now
    )
