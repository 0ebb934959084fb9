"""Paying each tournament when it ends, and ending its event. The caller holds the event's lock."""

from datetime import datetime
from uuid import UUID

from django.db.models import Q, QuerySet
from django.utils.translation import gettext_lazy

from engine.models import Payout, Result
from engine.stakes import payouts
from tournaments import advances, announcing, changes, gifts, prizes, records
from tournaments.models import Cause, Event, Slot, Status, Tournament


def unchecked_runs(event_id: UUID) -> QuerySet[Result]:
    with_prizes = Event.objects.filter(Q(tickets__gt=0) | Q(gifts__isnull=False), pk=event_id)
    runs = Slot.objects.filter(subscription__event__in=with_prizes).values("run")
    return Result.objects.filter(run__in=runs, signs__isnull=True)


def pay_finished(event: Event, *, now: datetime) -> bool:
    """Move on the payout of a finished tournament. Return True if there was one to move."""
    unpaid = Q(payout=None) | Q(payout__status=Payout.Status.DUE) | Q(payout__is_cancelled=True)
    tournament = event.tournaments.filter(unpaid, status=Status.FINISHED).first()
    if tournament is None:
        return False
    if tournament.payout is None:
        if event.is_free and (event.is_tour or not gifts.in_escrow(event).exists()):
            return False
        if unchecked_runs(event.pk).exists():  # The next step checks them, before its lock.
            return True
        if prizes.pay_tournament(tournament, now=now):
            return True
        if event.is_free:
            gifts.give_back_some(event, now=now)
        else:  # Everyone has been disqualified since the final.
            _cancel(tournament, Cause.NO_CHAMPION)
    elif tournament.payout.status == Payout.Status.DUE:
        payouts.proceed(tournament.payout, now=now)
    else:
        _cancel(tournament, Cause.FAIR_PLAY)
    return True


def is_held(event: Event) -> bool:
    return event.tournaments.filter(payout__status=Payout.Status.HELD).exists()


def decide(event: Event, *, now: datetime) -> None:
    """No tournament is left to play."""
    if event.tournaments.filter(status=Status.FINISHED).exists():
        event.status, event.resumes_at = Status.FINISHED, None
    else:
        call_off(event, event.tournaments.all()[0].cause, now=now)


def call_off(event: Event, cause: str, *, now: datetime) -> None:
    """A tour's finished tournaments stand, and so does what their fees added to the tour's pot."""
    event.status, event.cause, event.resumes_at = Status.CANCELLED, cause, None
    unfinished = event.tournaments.filter(status__in=[Status.OPEN, Status.RUNNING])
    unfinished.update(status=Status.CANCELLED, cause=cause)
    if event.is_free:
        text = gettext_lazy("%(event)s is cancelled. %(why)s")
    elif event.tournaments.filter(status=Status.FINISHED).exists():
        text = gettext_lazy("The rest of %(event)s is cancelled, and its fees go back. %(why)s")
    else:
        text = gettext_lazy("%(event)s is cancelled, and every fee goes back. %(why)s")
    names = {"event": event, "why": Cause(cause).label}
    announcing.tell(event, announcing.followers(event), "cancelled", lambda: text % names, now=now)


def refund_due(event: Event, *, now: datetime) -> bool:
    """Return some fees of cancelled tournaments, advances at the end, and a cancelled event's added prizes.

    Return False if none was left.
    """
    if event.status == Status.CANCELLED and gifts.give_back_some(event, now=now):
        return True
    unused = Q(slot__match__tournament__status=Status.CANCELLED)
    fees = list(
        advances.in_escrow(event).filter(unused | Q(slot=None) if event.is_decided else unused)[
            : changes.FEES_AT_ONCE
        ]
    )
    advances.give_back(fees, event, now=now)
    return bool(fees)


def end(event: Event, *, now: datetime) -> None:
    """Every fee has left escrow. Pay a tour's own pot. Call it again until the event has ended."""
    finished = list(event.tournaments.filter(status=Status.FINISHED).select_related("payout"))
    if not finished and event.status == Status.FINISHED:
        call_off(event, event.tournaments.all()[0].cause, now=now)
        return
    if event.payout:
        payouts.proceed(event.payout, now=now)
    elif finished and event.is_tour and (event.tickets or gifts.in_escrow(event).exists()):
        prizes.pay_tour(event, finished, now=now)
    elif finished and not event.record:
        records.store_for_event(event, {})
    is_tour_unpaid = finished and event.is_tour and not event.record
    if not (is_tour_unpaid or (event.payout and event.payout.status == Payout.Status.DUE)):
        event.ended_at = now


def _cancel(tournament: Tournament, cause: Cause) -> None:
    tournament.status, tournament.cause, tournament.champion = Status.CANCELLED, cause, None
    tournament.save()
