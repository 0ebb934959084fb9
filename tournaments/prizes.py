"""Ranking an event's players for a pot, and beginning its payout. The caller holds the event's lock."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import datetime, timedelta

from django.db.models import OuterRef, Q, QuerySet, Subquery, Value
from django.db.models.functions import Coalesce

from engine import shares
from engine.fairplay import flagging
from engine.models import Entrant, Mode, Payout
from engine.stakes import payouts
from tournaments import advances, gifts, history, records
from tournaments.models import Event, Slot, Tournament
from wallet.models import Wallet


def pay_tournament(tournament: Tournament, *, now: datetime) -> bool:
    """Return False if nobody can win its pot."""
    event, slots = tournament.event, Slot.objects.filter(match__tournament=tournament)
    _note_wallets(event)
    played, podium = history.of(tournament), event.prize_shares
    tournament.passed_over = sorted(history.seeds_of(tournament, Q(is_disqualified=True) | Q(address="")))
    if not (seeds := event.style.prize_order(played, tournament.passed_over, podium)):
        return False
    tournament.save()
    places = {tournament.seeding[seed - 1]: place for place, seed in enumerate(seeds, 1)}
    ranking = _ranking(event, places, slots)
    payout = _payout(event, f"{tournament.number}", Mode.TOURNAMENT, shares.Rule.PODIUM, now)
    payout.units = history.pots_of(event).by_tournament.get(tournament.pk, 0)
    payout.podium, payout.paid_places = podium, len(podium or event.style.finalists(played))
    prizes = {str(tournament.number): _prizes(payout, ranking)}
    stakes = [fee.stake for fee in advances.in_escrow(event).filter(slot__in=slots)]
    if event.is_tour:
        payout.record_hash = records.store_for_tournament(tournament, prizes)
    else:
        payout.record_hash = records.store_for_event(event, prizes)
        stakes += [gift.stake for gift in gifts.in_escrow(event)]
    # A free event is never held whole, or anyone could have it cancelled at no cost. Each prize still can be.
    holds = [] if event.is_free else _suspects(slots, ranking)
    tournament.payout = payouts.begin(payout, ranking, stakes=stakes, holds=holds, now=now)
    if not event.is_free:
        tournament.champion_id = next(iter(places))
    tournament.save()
    return True


def pay_tour(event: Event, finished: Sequence[Tournament], *, now: datetime) -> None:
    """If nobody can win its pot, the added prizes go back first."""
    _note_wallets(event)
    standings = history.tour_standings(event)
    places = {each.subscription.pk: each.rank for each in standings if each.subscription.address}
    ranking = _ranking(event, places, Slot.objects.filter(match__tournament__in=finished))
    voided = Entrant.objects.filter(payout__contest=event.contest, is_void=True)
    voided_ids = set(voided.values_list("player", flat=True))
    for entrant in ranking:
        entrant.is_void = entrant.player_id in voided_ids
    if all(each.is_void or each.place is None for each in ranking) and gifts.give_back_some(event, now=now):
        return
    payout = _payout(event, "tour", Mode.TOUR, shares.Rule.WINNERS, now)
    payout.units = history.pots_of(event).tour_units
    prizes = {
        str(each.number): _prizes(each.payout, list(each.payout.entrants.all()), as_played=True)
        for each in finished
        if each.payout
    }
    payout.record_hash = records.store_for_event(event, prizes | {"tour": _prizes(payout, ranking)})
    stakes = [gift.stake for gift in gifts.in_escrow(event)]
    event.payout = payouts.begin(payout, ranking, stakes=stakes, now=now)


def _note_wallets(event: Event) -> None:
    """In a free event, a prize is for people who came to a match and have a wallet by the end."""
    if event.is_free:
        came = Slot.objects.filter(subscription__event=event, place__isnull=False, match__room__isnull=False)
        people = event.subscriptions.filter(pk__in=came.values("subscription"), player__bot=None)
        address = Subquery(Wallet.objects.filter(player=OuterRef("player")).values("address"))
        people.update(address=Coalesce(address, Value("")))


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
    won = payout.shares_of(ranks)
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
