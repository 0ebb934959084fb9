"""Paying each tournament when it ends, and ending its event. The caller holds the event's lock."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from uuid import UUID

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from engine import shares
from engine.fairplay import flagging
from engine.models import Entrant, Mode, Payout, Result
from engine.stakes import payouts
from tournaments import advances, announcing, changes, history, records
from tournaments.models import Cause, Event, Fee, Slot, Status, Tournament


def unchecked_runs(event_id: UUID) -> QuerySet[Result]:
    runs = Slot.objects.filter(subscription__event=event_id, subscription__event__tickets__gt=0).values("run")
    return Result.objects.filter(run__in=runs, signs__isnull=True)


def pay_finished(event: Event, *, now: datetime) -> bool:
    """Move on the payout of a finished tournament. Return True if there was one to move."""
    unpaid = Q(payout=None) | Q(payout__status=Payout.Status.DUE) | Q(payout__is_cancelled=True)
    tournament = event.tournaments.filter(unpaid, status=Status.FINISHED).first()
    if tournament is None or event.is_free:
        return False
    if tournament.payout is None:
        if not unchecked_runs(event.pk).exists():  # Otherwise the next step checks them, before its lock.
            _begin_payout(tournament, now)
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
        text = _("%(event)s is cancelled. %(why)s")
    elif event.tournaments.filter(status=Status.FINISHED).exists():
        text = _("The rest of %(event)s is cancelled, and its fees go back. %(why)s")
    else:
        text = _("%(event)s is cancelled, and every fee goes back. %(why)s")
    text %= {"event": event, "why": Cause(cause).label}
    announcing.tell(event, announcing.subscribers(event), "cancelled", text, now=now)


def refund_due(event: Event, *, now: datetime) -> bool:
    """Return some fees of cancelled tournaments and, at the end, of advances. False if none was left."""
    unused = Q(slot__match__tournament__status=Status.CANCELLED)
    fees = list(
        _in_escrow(event).filter(unused | Q(slot=None) if event.is_decided else unused)[
            : changes.FEES_AT_ONCE
        ]
    )
    advances.give_back(fees, event, now=now)
    return bool(fees)


def end(event: Event, *, now: datetime) -> None:
    """Every fee has left escrow. Pay a tour's own pot."""
    finished = list(event.tournaments.filter(status=Status.FINISHED).select_related("payout"))
    if not finished and event.status == Status.FINISHED:
        call_off(event, event.tournaments.all()[0].cause, now=now)
    if finished and event.is_tour and not event.is_free:
        event.payout = _pay_tour(event, finished, now)
    event.ended_at = now


def _in_escrow(event: Event) -> QuerySet[Fee]:
    return Fee.objects.filter(subscription__event=event, stake__spent_units=None).select_related("stake")


def _cancel(tournament: Tournament, cause: Cause) -> None:
    tournament.status, tournament.cause, tournament.champion = Status.CANCELLED, cause, None
    tournament.save()


def _begin_payout(tournament: Tournament, now: datetime) -> None:
    event, slots = tournament.event, Slot.objects.filter(match__tournament=tournament)
    played = history.of(tournament)
    seeds = event.style.ranking(played, history.barred_seeds(tournament))
    if not seeds:  # Everyone has been disqualified since the final.
        _cancel(tournament, Cause.NO_CHAMPION)
        return
    places = {tournament.seeding[seed - 1]: place for place, seed in enumerate(seeds, 1)}
    ranking = _ranking(event, places, slots)
    payout = _payout(event, f"{tournament.number}", Mode.TOURNAMENT, event.style.rule, now)
    payout.units = history.pots_of(event).by_tournament.get(tournament.pk, 0)
    payout.paid_places = event.style.paid_places(played)
    prizes = {str(tournament.number): _prizes(payout, ranking)}
    payout.record_hash = (
        records.store_for_tournament(tournament, prizes)
        if event.is_tour
        else records.store_for_event(event, prizes)
    )
    stakes = [fee.stake for fee in _in_escrow(event).filter(slot__in=slots)]
    tournament.payout = payouts.begin(
        payout, ranking, stakes=stakes, holds=_suspects(slots, ranking), now=now
    )
    tournament.champion_id = next(iter(places))
    tournament.save()


def _pay_tour(event: Event, finished: Sequence[Tournament], now: datetime) -> Payout:
    places = {each.subscription.pk: each.rank for each in history.tour_standings(event)}
    ranking = _ranking(event, places, Slot.objects.filter(match__tournament__in=finished))
    voided = Entrant.objects.filter(payout__contest=event.contest, is_void=True)
    voided_ids = set(voided.values_list("player", flat=True))
    for entrant in ranking:
        entrant.is_void = entrant.player_id in voided_ids
    payout = _payout(event, "tour", Mode.TOUR, shares.Rule.WINNERS, now)
    payout.units = history.pots_of(event).tour_units
    prizes = {
        str(each.number): _prizes(each.payout, list(each.payout.entrants.all()), as_played=True)
        for each in finished
        if each.payout
    }
    payout.record_hash = records.store_for_event(event, prizes | {"tour": _prizes(payout, ranking)})
    return payouts.begin(payout, ranking, now=now)


def _payout(event: Event, name: str, mode: Mode, rule: shares.Rule, now: datetime) -> Payout:
    return Payout(
        key=f"event:{event.pk}:{name}",
        mode=mode,
        contest=event.contest,
        pot_label=event.pot.label,
        rule=rule,
        claimable_at=now + timedelta(seconds=event.reclaim_s),
    )


def _ranking(event: Event, places: Mapping[int, int], slots: QuerySet[Slot]) -> list[Entrant]:
    """`places` is by subscription, with the best first. The other subscribers follow without a place."""
    run_ids = defaultdict[int, list[str]](list)
    for subscription_id, run_id in slots.exclude(run=None).values_list("subscription", "run"):
        run_ids[subscription_id].append(str(run_id))
    entered = event.subscriptions.select_related("player").in_bulk()
    return [
        Entrant(
            player=entered[pk].player, address=entered[pk].address, place=places.get(pk), run_ids=run_ids[pk]
        )
        for pk in [*places, *sorted(entered.keys() - places.keys())]
    ]


def _prizes(payout: Payout, ranking: Sequence[Entrant], *, as_played: bool = False) -> list[tuple[str, int]]:
    ranks = [replace(each.rank, is_void=False) if as_played else each.rank for each in ranking]
    won = shares.shares(shares.Rule(payout.rule), payout.units, ranks, payout.paid_places)
    return [(ranking[index].address, units) for index, units in won.items()]


def _suspects(slots: QuerySet[Slot], ranking: Sequence[Entrant]) -> list[flagging.Suspicion]:
    """Every player who won a match and shows a strong sign, whether or not they have a prize."""
    winners = slots.filter(outcome=Slot.Outcome.WON).exclude(run=None).values("subscription")
    signed = slots.filter(subscription__in=winners).values_list("subscription__player", "run__result__signs")
    flagged = {player_id for player_id, signs in signed if signs}
    found = (
        flagging.suspicion_of(each.player, each.run_ids) for each in ranking if each.player_id in flagged
    )
    return [suspicion for suspicion in found if suspicion and suspicion.is_strong]
