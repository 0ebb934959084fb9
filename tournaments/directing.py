"""An event's step: one short transaction, after which it asks for the next at once if anything changed."""

from datetime import datetime, timedelta
from uuid import UUID

from core import deadlines, locks
from engine.fairplay import flagging
from engine.outages import heartbeat
from tournaments import advances, announcing, changes, drawing, matches, outages, paying, reminders
from tournaments.models import Event, Status

CHECKS_AT_ONCE = 32
# Nothing tells an event that a called player has bought tickets.
LOOK_FOR_FEES = timedelta(seconds=1)
# A running event is woken by its rooms. It keeps a deadline all the same, so that an outage wakes it.
MAX_REST = timedelta(minutes=1)


def step(*, event_id: UUID, now: datetime) -> datetime | None:
    flagging.check_runs(paying.unchecked_runs(event_id).values_list("pk", flat=True)[:CHECKS_AT_ONCE])
    return _step(event_id, heartbeat.up_until(now), now)


@locks.atomic
def _step(event_id: UUID, up_at: datetime, now: datetime) -> datetime | None:
    event = changes.lock(event_id)
    if event.ended_at:
        return None
    if _move_on(event, up_at, now):
        changes.save(event)
        return None if event.ended_at else now
    due_at = _next_look(event, up_at, now)
    return due_at and max(due_at, now + deadlines.SOON)


def _move_on(event: Event, up_at: datetime, now: datetime) -> bool:
    """Return True if anything changed."""
    changed = not event.is_decided and outages.allow_for(event, now=now)
    if not event.is_decided:
        changed |= _announce(event, now) | reminders.send_due(event, now=now) | _play(event, up_at, now)
    if event.is_decided and matches.stop_unfinished(event, now=now):
        return True
    if paying.refund_due(event, now=now) or paying.pay_finished(event, now=now):
        return True
    if event.is_decided and not paying.is_held(event) and not paying.unchecked_runs(event.pk).exists():
        paying.end(event, now=now)
        return True
    return changed


def _announce(event: Event, now: datetime) -> bool:
    near = event.tournaments.filter(
        status=Status.OPEN, is_announced=False, starts_at__lte=now + changes.NOTICE
    )
    for tournament in near:
        announcing.coming(tournament, announcing.subscribers(event), now=now)
    return bool(near.update(is_announced=True))


def _play(event: Event, up_at: datetime, now: datetime) -> bool:
    """Move the earliest unfinished tournament on, and say whether anything changed. Later ones wait."""
    unfinished = event.tournaments.filter(status__in=[Status.OPEN, Status.RUNNING])
    if (tournament := unfinished.first()) is None:
        paying.decide(event, now=now)
        return True
    if tournament.status == Status.RUNNING:
        changed = matches.collect_ended(tournament, now=now)
        if not (changed or event.resumes_at):  # So that all who have just finished are in one draw.
            changed = drawing.pair_waiting(tournament, now=now)
        changed |= drawing.go_on_if_idle(tournament, up_at=up_at, now=now)
    elif changed := up_at >= tournament.starts_at:
        event.status = Status.RUNNING
        drawing.start(tournament, now=now)
        if tournament.cause:
            # Nobody can subscribe any more, so the rest of a tour has too few as well.
            unfinished.update(status=Status.CANCELLED, cause=tournament.cause)
    if not unfinished.exists():
        paying.decide(event, now=now)
        return True
    changed |= advances.balance_due(event, now=now)
    if event.subscriptions.filter(is_unbalanced=True).exists():
        return True  # An advance is sized for the matches ahead, so none of them may be paid before that.
    if event.resumes_at and now < event.resumes_at:
        return changed
    if event.resumes_at:
        event.resumes_at, changed = None, True
    return matches.collect_fees(tournament, now=now) | matches.call_drawn(tournament, now=now) | changed


def _next_look(event: Event, up_at: datetime, now: datetime) -> datetime | None:
    coming = list(event.tournaments.filter(status=Status.OPEN))
    looks = [each.starts_at - changes.NOTICE for each in coming if not each.is_announced]
    if coming and not event.tournaments.filter(status=Status.RUNNING).exists():
        looks.append(coming[0].starts_at)
    if reminder_at := reminders.due_at(event):
        looks.append(reminder_at)
    for arena in event.tournaments.filter(status=Status.RUNNING, pairs_until__gt=up_at):
        assert arena.pairs_until is not None
        looks.append(wave_at if (wave_at := drawing.next_wave_at(arena)) > now else arena.pairs_until)
    if event.resumes_at:
        looks.append(event.resumes_at)
    if matches.unpaid_seats(event).exists():
        looks.append(now + LOOK_FOR_FEES)
    if event.status == Status.RUNNING:
        looks.append(now + MAX_REST)
    if event.is_decided and not paying.is_held(event):
        looks.append(now)
    return min(looks, default=None)
