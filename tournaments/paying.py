"""The end of an event: fees out of escrow, its record, and the prizes. The caller holds the ledger's lock."""

import hashlib
import json
from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import NamedTuple
from uuid import UUID

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from game.models import Mode, Record
from game.stakes import prizes
from tournaments import advances, announcing, changing, formats, heats, history, pots
from tournaments.models import Cause, Event, EventRecord, Fee, Slot, Status, Subscription, Tournament
from wallet.bridge.models import Attestation
from wallet.ledger import staking

RECORD_FORMAT = "find-it-first/event"
# How many stand behind a winner whose prize staff may void.
MOST_NEXT_RANKED = 16


class Win(NamedTuple):
    key: str
    mode: Mode
    units: int
    ranking: Sequence[int]  # subscriptions, from the winner down
    tournament: Tournament | None = None


def decide(event: Event, *, now: datetime) -> None:
    """No tournament is left to play. From here on nothing can change who gets what."""
    for tournament in event.tournaments.filter(status=Status.FINISHED):
        # Its champion may have been disqualified later in the tour.
        tournament.champion_id = next(iter(_ranking(tournament)), None)
        if tournament.champion_id is None:
            tournament.status, tournament.cause = Status.CANCELLED, Cause.NO_CHAMPION
        tournament.save()
    if event.tournaments.filter(status=Status.FINISHED).exists():
        event.status = Status.FINISHED
    else:
        call_off(event, event.tournaments.all()[0].cause, now=now)


def call_off(event: Event, cause: str, *, now: datetime) -> None:
    event.status, event.cause = Status.CANCELLED, cause
    event.tournaments.exclude(status=Status.CANCELLED).update(
        status=Status.CANCELLED, cause=cause, champion=None
    )
    text = _("%(event)s is cancelled, and every fee goes back. %(why)s")
    text %= {"event": event, "why": Cause(cause).label}
    announcing.tell(event, announcing.subscribers(event), "cancelled", text, now=now)


def refund_due(event: Event, *, now: datetime) -> bool:
    """Some fees of cancelled tournaments and, at the end, of advances. Say whether there were any."""
    unused = Q(slot__match__tournament__status=Status.CANCELLED)
    fees = list(
        _in_escrow(event).filter(unused | Q(slot=None) if event.is_decided else unused)[
            : changing.FEES_AT_ONCE
        ]
    )
    advances.give_back(fees, event, now=now)
    return bool(fees)


def settle(event: Event, *, now: datetime) -> None:
    """The event is decided. Move some more of its fees; with the last of them, pay and end it."""
    if not refund_due(event, now=now):
        for fee in _in_escrow(event)[: changing.FEES_AT_ONCE]:
            staking.close_stake(fee.stake, spent_units=fee.stake.units, into=event.pot, now=now)
    if not _in_escrow(event).exists():
        if event.status == Status.FINISHED:
            _award(event, now)
        event.ended_at = now


def _in_escrow(event: Event) -> QuerySet[Fee]:
    return Fee.objects.filter(subscription__event=event, stake__spent_units=None).select_related("stake")


def _ranking(tournament: Tournament) -> list[int]:
    seeds = formats.ranking(history.of(tournament), history.barred_seeds(tournament))
    return [tournament.seeding[seed - 1] for seed in seeds]


def _wins(event: Event) -> list[Win]:
    held, wins = history.pots_of(event), []
    for tournament in event.tournaments.filter(status=Status.FINISHED):
        ranking = _ranking(tournament)
        podium = Slot.objects.filter(
            match__tournament=tournament, match__rounds_after=0, outcome=Slot.Outcome.WON
        ).count()
        shares = pots.split(
            held.by_tournament.get(tournament.pk, 0), heats.PODIUM[: min(podium, len(ranking))]
        )
        wins += [
            Win(f"{tournament.number}:{index}", Mode.TOURNAMENT, units, ranking[index:], tournament)
            for index, units in enumerate(shares)
        ]
    if event.is_tour:
        standings = history.tour_standings(event)
        ranking = [each.subscription.pk for each in standings]
        shares = pots.split(held.tour_units, [1 for each in standings if each.rank == 1])
        wins += [
            Win(f"tour:{index}", Mode.TOUR, units, [ranking[index], *ranking[:index], *ranking[index + 1 :]])
            for index, units in enumerate(shares)
        ]
    return wins


def _award(event: Event, now: datetime) -> None:
    wins, entered = _wins(event), event.subscriptions.select_related("player").in_bulk()
    slots = list(Slot.objects.filter(match__tournament__event=event).select_related("match"))
    record_hash = _store_record(event, entered, slots, wins)
    for win in wins:
        runs = defaultdict[int, list[UUID]](list)
        for slot in slots:
            if slot.run_id and (win.tournament is None or slot.match.tournament_id == win.tournament.pk):
                runs[slot.subscription_id].append(slot.run_id)
        winner, *next_ranked = (
            prizes.Claimant(entered[pk].player, entered[pk].address, runs[pk])
            for pk in win.ranking[: 1 + MOST_NEXT_RANKED]
        )
        prizes.award(
            prizes.Source(win.mode, event.get_absolute_url(), event.pot, record_hash),
            key=f"event:{event.pk}:{win.key}",
            winner=winner,
            next_ranked=next_ranked,
            units=win.units,
            due_at=now + timedelta(seconds=event.reclaim_s),
            now=now,
        )


def _store_record(event: Event, entered: dict[int, Subscription], slots: list[Slot], wins: list[Win]) -> str:
    """It names each played match's own record by its hash, and its own hash goes on the chain."""
    played = Record.objects.filter(game__uid__in=event.tournaments.values("matches__room"))
    hashes = dict(played.values_list("game__uid", "sha256"))
    paid = dict(Fee.objects.filter(subscription__event=event).values_list("slot", "stake__units"))
    sides = defaultdict(list)
    for slot in slots:
        sides[slot.match_id].append(
            {
                "seed": slot.seed,
                "outcome": slot.outcome,
                "score": slot.score,
                "fee_units": paid.get(slot.pk, 0),
            }
        )
    content = {
        "format": RECORD_FORMAT,
        "version": 1,
        "id": event.pk,
        "style": event.format,
        "tour_percent": event.tour_percent,
        "disqualified": [each.address for each in entered.values() if each.is_disqualified],
        "tournaments": [
            {
                "status": tournament.status,
                "seeds": [entered[pk].address for pk in tournament.seeding],
                "matches": [
                    {
                        "round": match.round,
                        "game": match.room_id,
                        "record": match.room_id and hashes.get(match.room_id),
                        "players": sides[match.pk],
                    }
                    for match in tournament.matches.all()
                ],
            }
            for tournament in event.tournaments.all()
        ],
        "prizes": [
            {"for": win.key, "address": entered[win.ranking[0]].address, "units": win.units} for win in wins
        ],
    }
    text = json.dumps(content, separators=(",", ":"), default=str)
    record = EventRecord.objects.create(
        event=event, text=text, sha256=hashlib.sha256(text.encode()).hexdigest()
    )
    Attestation.objects.create(record_hash=record.sha256)
    return record.sha256
