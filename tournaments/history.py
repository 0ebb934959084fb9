"""A tournament's stored matches, as the pure rules take them, and the totals that follow from them."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby

from django.db.models import Count, Q, Sum

from tournaments import pots
from tournaments.models import Event, Fee, Match, Slot, Status, Subscription, Tournament
from tournaments.outcomes import Played, Showing


@dataclass(frozen=True)
class Pots:
    by_tournament: dict[int, int]
    tour_units: int

    @property
    def units(self) -> int:
        return sum(self.by_tournament.values()) + self.tour_units


@dataclass(frozen=True)
class Standing:
    rank: int
    subscription: Subscription
    score: int
    played: int


def showing(slot: Slot) -> Showing:
    return Showing(slot.seed, slot.place, slot.lives_left, slot.score)


def played(slots: Iterable[Slot]) -> Played:
    slots = list(slots)
    return Played(
        tuple(map(showing, slots)), tuple(slot.seed for slot in slots if slot.outcome == Slot.Outcome.WON)
    )


def rounds_of(tournament: Tournament) -> list[list[Match]]:
    """With their slots, in two queries."""
    matches = tournament.matches.prefetch_related("slots")
    return [list(together) for _, together in groupby(matches, lambda match: match.round)]


def of(tournament: Tournament) -> list[list[Played]]:
    """Without the matches that are not done. It makes no models, since an arena reads it at every draw."""
    showings, winners = defaultdict[int, list[Showing]](list), defaultdict[int, list[int]](list)
    slots = Slot.objects.filter(match__tournament=tournament)
    columns = slots.values_list("match", "outcome", "seed", "place", "lives_left", "score")
    for match_id, outcome, seed, place, lives, score in columns:
        showings[match_id].append(Showing(seed, place, lives, score))
        winners[match_id] += [seed] * (outcome == Slot.Outcome.WON)
    rounds = groupby(tournament.matches.values_list("round", "pk", "state"), lambda row: row[0])
    return [
        [
            Played(tuple(showings[pk]), tuple(winners[pk]))
            for _, pk, state in rows
            if state == Match.State.DONE
        ]
        for _, rows in rounds
    ]


def barred_seeds(tournament: Tournament) -> set[int]:
    return seeds_of(tournament, Q(is_disqualified=True))


def seeds_of(tournament: Tournament, subscriptions: Q) -> set[int]:
    found = set(tournament.event.subscriptions.filter(subscriptions).values_list("pk", flat=True))
    return {seed for seed, pk in enumerate(tournament.seeding, 1) if pk in found}


def pots_of(event: Event) -> Pots:
    """From the fees of the matches called so far, and added prizes, which in a tour go to its own pot."""
    fees = Fee.objects.filter(
        slot__match__tournament__event=event,
        slot__match__tournament__status__in=[Status.RUNNING, Status.FINISHED],
    )
    paid = dict(fees.values_list("slot__match__tournament").annotate(Sum("stake__units")).order_by())
    shares = {pk: pots.tour_share(units, event.tour_percent) for pk, units in paid.items()}
    by_tournament = {pk: units - shares[pk] for pk, units in paid.items()}
    added = event.gifts.exclude(stake__spent_units=0).aggregate(units=Sum("stake__units", default=0))["units"]
    if added and not event.is_tour:
        only = event.tournaments.get().pk
        by_tournament[only] = by_tournament.get(only, 0) + added
    return Pots(by_tournament, sum(shares.values()) + added * event.is_tour)


def tour_standings(event: Event) -> list[Standing]:
    """By score summed over the tournaments that stand. Equals share a rank; whoever never played is last."""
    entered = event.subscriptions.filter(is_disqualified=False).select_related("player")
    counts = Q(slots__match__tournament__status__in=[Status.RUNNING, Status.FINISHED])
    totals = entered.annotate(
        score=Sum("slots__score", default=0, filter=counts), played=Count("slots__run", filter=counts)
    ).order_by("pk")
    standings: list[Standing] = []
    ordered = sorted(totals, key=lambda each: (-each.score, not each.played))
    for _, equals in groupby(ordered, lambda each: (each.score, not each.played)):
        rank = len(standings) + 1
        standings += [Standing(rank, each, each.score, each.played) for each in equals]
    return standings
