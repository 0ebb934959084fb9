"""The timer's round over the events that are due. Each gets one short transaction."""

from datetime import datetime, timedelta
from uuid import UUID

from django.db import transaction
from django.db.models import Q

from game.fairplay import flagging
from game.outages import heartbeat
from game.timers import each_alone
from tournaments import advances, announcing, changing, drawing, matches, outages, paying
from tournaments.models import Event, Match, Status

CHECKS_AT_ONCE = 32
# Nothing tells an event that a called player has bought tickets, or that staff have decided a hold.
LOOK_FOR_FEES = timedelta(seconds=1)
LOOK_AT_HOLDS = timedelta(seconds=10)


def direct_due(*, now: datetime) -> None:
    ended = Match.objects.filter(
        state=Match.State.CALLED, room__ended_at__isnull=False, tournament__status=Status.RUNNING
    )
    due = Q(due_at__lte=now) | Q(pk__in=ended.values("tournament__event"))
    if outage_end := heartbeat.last_outage_end():
        due |= Q(status__in=[Status.OPEN, Status.RUNNING], outages_counted_at__lt=outage_end)
    event_ids = Event.objects.filter(due).order_by("starts_at").values_list("pk", flat=True)
    each_alone(event_ids, lambda event_id: step(event_id=event_id, now=now), what="Event")


def step(*, event_id: UUID, now: datetime) -> None:
    flagging.check_runs(paying.unchecked_runs(event_id).values_list("pk", flat=True)[:CHECKS_AT_ONCE])
    # Read before the outages: only a site that was up after a start can have recorded all that move it.
    up_at = heartbeat.last_beat()
    with transaction.atomic():
        event = changing.lock(event_id)
        if event.ended_at:
            return
        if _move_on(event, up_at and min(up_at, now), now):
            changing.save(event, due_at=None if event.ended_at else now)
        else:
            Event.objects.filter(pk=event.pk).update(due_at=_next_look(event, now))


def _move_on(event: Event, up_at: datetime | None, now: datetime) -> bool:
    """Return True if anything changed."""
    changed = not event.is_decided and outages.allow_for(event, now=now)
    if not event.is_decided:
        changed |= _announce(event, now) | _play(event, up_at, now)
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
        status=Status.OPEN, is_announced=False, starts_at__lte=now + changing.NOTICE
    )
    for tournament in near:
        announcing.coming(tournament, announcing.subscribers(event), now=now)
    return bool(near.update(is_announced=True))


def _play(event: Event, up_at: datetime | None, now: datetime) -> bool:
    """Move the earliest unfinished tournament on, and say whether anything changed. Later ones wait."""
    unfinished = event.tournaments.filter(status__in=[Status.OPEN, Status.RUNNING])
    if (tournament := unfinished.first()) is None:
        paying.decide(event, now=now)
        return True
    if tournament.status == Status.RUNNING:
        changed = matches.collect_ended(tournament)
        if not tournament.matches.exclude(state=Match.State.DONE).exists():
            drawing.draw_round(tournament)
            changed = True
    elif changed := up_at is not None and up_at >= tournament.starts_at:
        event.status = Status.RUNNING
        drawing.start(tournament)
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


def _next_look(event: Event, now: datetime) -> datetime | None:
    coming = list(event.tournaments.filter(status=Status.OPEN))
    looks = [each.starts_at - changing.NOTICE for each in coming if not each.is_announced]
    if coming and not event.tournaments.filter(status=Status.RUNNING).exists():
        looks.append(coming[0].starts_at)
    if event.resumes_at:
        looks.append(event.resumes_at)
    if matches.unpaid_seats(event).exists():
        looks.append(now + LOOK_FOR_FEES)
    if paying.is_held(event):
        looks.append(now + LOOK_AT_HOLDS)
    elif event.is_decided:
        looks.append(now)
    return min(looks, default=None)
