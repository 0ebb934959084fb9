"""Ending a match: sealed logs, verdict, record and money in one transaction."""

from datetime import datetime
from typing import Any
from uuid import UUID

from django.db import transaction

from game import ratings, records, rules
from game.models import Run
from game.outages import heartbeat
from game.progress import powerups
from game.runs import log
from game.runs.consumer import announce_change
from game.stakes import prizes
from rooms import changing, verdict
from rooms.models import Room, Seat
from wallet.ledger import staking


class Overtaken(Exception):
    """A move reached a log before its closing entry did."""


def close_if_over(*, room_id: UUID, now: datetime, abort: bool = False) -> bool:
    """Say whether the room is over. With `abort` it is void, whatever its state."""
    while True:
        try:
            return _close(room_id, now, abort)
        except Overtaken:
            continue


@transaction.atomic
def _close(room_id: UUID, now: datetime, abort: bool) -> bool:
    room = changing.lock(room_id)
    if room.is_waiting and abort:
        _refund(room, list(room.seats.all()), now)
        changing.end(room, Room.Status.CANCELLED, at=now)
    if room.status != Room.Status.PLAYING:
        return room.is_over
    game, runs = room.game, list(room.game.runs.order_by("seat"))
    logs = [log.read_cached(run) for run in runs]
    until_ms = game.elapsed_ms(now - log.GRACE)
    decided = verdict.decide([each.state for each in logs], room.match, until_ms)
    last_ms = max(0, decided.over_ms if decided else until_ms)
    is_void = abort or heartbeat.was_down(game.instant(0), game.instant(last_ms), now=now)
    if not is_void and (decided is None or is_void is None):
        return False
    # The verdict is of these very logs: if one has grown since it was read, all starts again.
    for run, stored in zip(runs, logs, strict=True):
        if log.seal(run, stored, now=now) is None:
            raise Overtaken
        announce_change(run.pk)
    finals = [verdict.run_until(run.terms, log.moves_of(run), last_ms) for run in runs]
    seats = list(room.seats.exclude(run=None).select_related("stake", "player"))
    if is_void or decided is None:
        _void(room, seats, runs, finals, last_ms, now)
    else:
        _finish(room, seats, runs, finals, decided, now)
    return True


def _void(
    room: Room, seats: list[Seat], runs: list[Run], finals: list[rules.RunState], last_ms: int, now: datetime
) -> None:
    for run, final in zip(runs, finals, strict=True):
        log.record_result(run, final, ranked=False)
        powerups.return_used(run, final)
    _store_record(room, seats, runs, finals, {"outcome": "void", "over_ms": last_ms})
    _refund(room, seats, now)
    changing.end(room, Room.Status.VOID, at=now)


def _finish(
    room: Room,
    seats: list[Seat],
    runs: list[Run],
    finals: list[rules.RunState],
    decided: verdict.Verdict,
    now: datetime,
) -> None:
    places, ended_at = decided.places, room.game.instant(decided.over_ms)
    points = ratings.rate([seat.player_id for seat in seats], places)
    for run, final, place, rating in zip(runs, finals, places, points, strict=True):
        log.record_result(run, final, ranked=True, place=place, rating=rating)
    for seat, standing in zip(seats, decided.standings, strict=True):
        seat.lives_left = standing.lives
    Seat.objects.bulk_update(seats, ["lives_left"])
    won = dict(zip(decided.winners, verdict.shares(room.pot_units, len(decided.winners)), strict=True))
    outcome = {
        "outcome": "finished",
        "reason": decided.reason,
        "decided_ms": decided.decided_ms,
        "over_ms": decided.over_ms,
        "places": places,
        "prizes_units": [won.get(number, 0) for number in range(len(seats))],
    }
    record_hash = _store_record(room, seats, runs, finals, outcome)
    for seat in seats:
        if seat.stake:
            staking.close_stake(seat.stake, spent_units=seat.stake.units, into=room.pot, now=now)
    if room.pot_units:
        ranking = sorted(range(len(seats)), key=places.__getitem__)
        claimants = {n: prizes.Claimant(seats[n].player, seats[n].address, [runs[n].pk]) for n in ranking}
        source = prizes.Source(room.mode, room.get_absolute_url(), room.pot, record_hash)
        for number, units in won.items():
            prizes.award(
                source,
                key=f"room:{room.pk}:{number}",
                winner=claimants[number],
                next_ranked=[claimant for other, claimant in claimants.items() if other != number],
                units=units,
                due_at=room.game.instant(decided.over_ms + 1000 * room.reclaim_s),
                now=now,
            )
    room.reason = decided.reason
    changing.end(room, Room.Status.FINISHED, at=ended_at)


def _refund(room: Room, seats: list[Seat], now: datetime) -> None:
    for seat in seats:
        if seat.stake:
            staking.close_stake(seat.stake, spent_units=0, into=room.pot, now=now)


def _store_record(
    room: Room, seats: list[Seat], runs: list[Run], finals: list[rules.RunState], outcome: dict[str, Any]
) -> str:
    match = {
        "duration_ms": room.match.duration_ms,
        "places": room.places,
        "plays_on": room.plays_on,
        "pot_units": room.pot_units,
    }
    parts = [records.Part(*each) for each in zip(runs, finals, [seat.address for seat in seats], strict=True)]
    return records.store(room.game, parts, verdict=outcome, match=match).sha256
