"""An event's public record. It names each match's record by its hash, and its own hash goes on the chain."""

import json
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

from engine import records
from engine.models import Entrant, Record
from tournaments.models import Event, Fee, Slot, Tournament

FORMAT = "find-it-first/event"
VERSION = 2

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
    content = {
        "format": FORMAT,
        "version": VERSION,
        "id": event.pk,
        "only_tournament": only and only.number,
        "style": event.format,
        "tour_percent": event.tour_percent,
        "disqualified": [each.address for each in entered.values() if each.is_disqualified],
        "voided": [each.address for each in entered.values() if each.player_id in voided_ids],
        "tournaments": [
            {
                "status": tournament.status,
                "seeds": [entered[pk].address for pk in tournament.seeding],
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
    return records.store_text(json.dumps(content, separators=(",", ":"), default=str))


def _matches(tournament: Tournament) -> list[dict[str, Any]]:
    played = Record.objects.filter(game__uid__in=tournament.matches.values("room"))
    hashes = dict(played.values_list("game__uid", "sha256"))
    paid = dict(Fee.objects.filter(slot__match__tournament=tournament).values_list("slot", "stake__units"))
    sides = defaultdict(list)
    for slot in Slot.objects.filter(match__tournament=tournament):
        sides[slot.match_id].append(
            {
                "seed": slot.seed,
                "outcome": slot.outcome,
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
