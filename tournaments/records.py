"""An event's public record. It names each match's record by its hash, and its own hash goes on the chain."""

import json
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

from django.db.models import F

from engine import records
from engine.models import Entrant, Record
from tournaments import gifts
from tournaments.models import Event, Fee, Slot, Tournament

FORMAT = "find-it-first/event"
VERSION = 3

# For each pot, by the number of its tournament or "tour": the address and the units of each prize.
Prizes = Mapping[str, Sequence[tuple[str, int]]]


def store_for_event(event: Event, prizes: Prizes) -> str:
    event.record = _store(event, prizes, None)
    event.save(update_fields=["record"])
    return event.record.sha256


def store_for_tournament(tournament: Tournament, prizes: Prizes) -> str:
    tournament.record = _store(tournament.event, prizes, tournament)
    tournament.save(update_fields=["record"])
    return tournament.record.sha256


def _store(event: Event, prizes: Prizes, only: Tournament | None) -> Record:
    entered = event.subscriptions.in_bulk()
    voided = Entrant.objects.filter(payout__contest=event.contest, is_void=True)
    voided_ids = set(voided.values_list("player", flat=True))
    added = [] if only else gifts.in_escrow(event).order_by("pk")
    content = {
        "format": FORMAT,
        "version": VERSION,
        "id": event.pk,
        "only_tournament": only and only.number,
        "game": event.game_key,
        "style": event.format,
        "rounds": event.rounds,
        "shares": event.prize_shares,
        "tickets": event.tickets,
        "tour_percent": event.tour_percent,
        "added": [{"address": each.stake.address, "units": each.stake.units} for each in added],
        "disqualified": [each.address for each in entered.values() if each.is_disqualified and each.address],
        "voided": [
            each.address for each in entered.values() if each.player_id in voided_ids and each.address
        ],
        "tournaments": [
            {
                "status": tournament.status,
                "seeds": [entered[pk].address or None for pk in tournament.seeding],
                "disqualified": [
                    seed for seed, pk in enumerate(tournament.seeding, 1) if entered[pk].is_disqualified
                ],
                "passed_over": tournament.passed_over,
                "draws": _draws(tournament) if only in (None, tournament) else [],
                "matches": _matches(tournament) if only in (None, tournament) else [],
            }
            for tournament in event.tournaments.all()
        ],
        "prizes": [
            {"for": f"{pot}:{index}", "address": address, "units": units}
            for pot, won in prizes.items()
            for index, (address, units) in enumerate(won)
        ],
    }
    return records.store_text(json.dumps(content, separators=(",", ":"), default=str), is_free=not prizes)


def _draws(tournament: Tournament) -> list[dict[str, Any]]:
    return [dict(each) for each in tournament.draws.values("field", "free", "playing")]


def _matches(tournament: Tournament) -> list[dict[str, Any]]:
    played = Record.objects.filter(game__uid__in=tournament.matches.values("room"))
    hashes = dict(played.values_list("game__uid", "sha256"))
    paid = dict(Fee.objects.filter(slot__match__tournament=tournament).values_list("slot", "stake__units"))
    sides = defaultdict(list)
    for slot in Slot.objects.filter(match__tournament=tournament).annotate(seat=F("run__seat")):
        sides[slot.match_id].append(
            {
                "seed": slot.seed,
                "outcome": slot.outcome,
                "seat": slot.seat,
                "place": slot.place,
                "lives": slot.lives_left,
                "score": slot.score,
                "fee_units": paid.get(slot.pk, 0),
            }
        )
    return [
        {
            "round": match.round,
            "game": match.room_id,
            "record": match.room_id and hashes.get(match.room_id),
            "players": sides[match.pk],
        }
        for match in tournament.matches.all()
    ]
