"""Ending a match. It is replayed without a lock; then logs, record and money change in one transaction."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any
from uuid import UUID

from django.db import transaction
from django.utils.translation import gettext as _

from core.refusals import Refusal
from game import ratings, records, rules
from game.fairplay import detection, flagging
from game.models import Entrant, Payout, Run
from game.outages import heartbeat
from game.progress import powerups
from game.runs import log
from game.runs.consumer import announce_change
from game.stakes import conflicts, payouts, shares
from players import notifications
from players.models import Notification, Player
from rooms import changing, verdict
from rooms.models import Room, Seat, Stop
from wallet.ledger import staking


class Overtaken(Exception):
    """The room or one of its logs changed after it was read."""


@dataclass(frozen=True)
class Side:
    seat: Seat
    run: Run
    stored: log.Log
    final: rules.RunState
    record_entry: dict[str, Any]
    signs: list[detection.Sign] | None


@dataclass(frozen=True)
class Ending:
    started_at: datetime
    sides: list[Side]
    decided: verdict.Verdict | None  # None if the match is void
    last_ms: int
    outage_ms: int | None


def close_if_over(*, room_id: UUID, now: datetime, abort: Stop | None = None) -> bool:
    """Return True if the room is over. With `abort` it is void for that reason, whatever its state."""
    while True:
        room = (
            Room.objects.select_related("game__edition__bank")
            .defer("game__edition__picture_ids")
            .get(pk=room_id)
        )
        if room.is_over:
            return True
        ending = _read_ending(room, now, bool(abort)) if room.game.started_at else None
        if ending is None and not abort:
            return False
        try:
            _close(room_id, ending, abort, now)
        except Overtaken:
            continue
        return True


def stop(*, room_id: UUID, staff: Player, now: datetime) -> None:
    """For staff. Every stake goes back, and a tournament's match is called again."""
    room = Room.objects.get(pk=room_id)
    if room.is_over:
        raise Refusal(_("It is already over."))
    is_seated = room.seats.filter(player=staff).exists()
    conflicts.check(staff, has_stake=is_seated, page=room.event_page or room.get_absolute_url())
    close_if_over(room_id=room_id, now=now, abort=Stop.STAFF)


def _read_ending(room: Room, now: datetime, abort: bool) -> Ending | None:
    game, seats = room.game, list(room.seats.exclude(run=None).select_related("stake", "player", "run"))
    runs = [seat.run for seat in seats if seat.run]
    for run in runs:
        run.game = game
    logs = [log.read_cached(run) for run in runs]
    states, until_ms = [each.state for each in logs], game.elapsed_ms(now - log.GRACE)
    decided, outage_ms = verdict.decide(states, room.match, until_ms), None
    last_ms = max(0, decided.over_ms if decided else until_ms)
    was_down = heartbeat.was_down(game.instant(0), game.instant(last_ms), now=now)
    if abort:
        decided = None
    elif was_down:
        gap_ms = game.elapsed_ms(heartbeat.down_from(game.instant(0), now=now) or game.instant(0))
        if decided := verdict.decide_before_outage(states, room.match, gap_ms):
            last_ms = outage_ms = decided.over_ms
    elif decided is None or was_down is None:
        return None
    sides = []
    for seat, run, stored in zip(seats, runs, logs, strict=True):
        moves = [*log.moves_of(run)[: stored.length], log.closing_move(run, stored, now=now)]
        final, signs = verdict.run_until(run.terms, moves, last_ms), None
        if decided and room.pot_units and run.seat in decided.winners:
            looks = detection.looks_of(run.terms, moves)
            signs = flagging.signs_in(looks, seat.player, ended_at=game.instant(final.at_ms))
        entry = records.player_entry(run, moves, final, seat.address)
        sides.append(Side(seat, run, stored, final, entry, signs))
    return Ending(game.instant(0), sides, decided, last_ms, outage_ms)


@transaction.atomic
def _close(room_id: UUID, ending: Ending | None, abort: Stop | None, now: datetime) -> None:
    room = changing.lock(room_id)
    if room.is_over:
        return
    if room.game.started_at != (ending and ending.started_at):
        raise Overtaken
    if ending is None:
        cancel(room, abort or Stop.STAFF, now=now)
        return
    # The verdict is of these very logs: if one has grown since it was read, all starts again.
    for side in ending.sides:
        if log.seal(side.run, side.stored, now=now) is None:
            raise Overtaken
        announce_change(side.run.pk)
    if ending.decided:
        _finish(room, ending, ending.decided, now)
    else:
        room.reason = abort or Stop.OUTAGE
        _void(room, ending, now)


def cancel(room: Room, reason: Stop, *, now: datetime) -> None:
    """End a room that has not started. The caller holds the ledger's lock."""
    room.reason = reason
    _refund(room, now)
    changing.end(room, Room.Status.CANCELLED, at=now)


def _void(room: Room, ending: Ending, now: datetime) -> None:
    for side in ending.sides:
        log.record_result(side.run, side.final, ranked=False)
        powerups.return_used(side.run, side.final)
    _store_record(room, ending, {"outcome": "void", "over_ms": ending.last_ms})
    _refund(room, now)
    changing.end(room, Room.Status.VOID, at=now)


def _finish(room: Room, ending: Ending, decided: verdict.Verdict, now: datetime) -> None:
    sides, places = ending.sides, decided.places
    points = ratings.rate([side.seat.player_id for side in sides], places)
    for side, standing, place, rating in zip(sides, decided.standings, places, points, strict=True):
        log.record_result(side.run, side.final, ranked=True, place=place, rating=rating, signs=side.signs)
        side.seat.lives_left = standing.lives
    Seat.objects.bulk_update([side.seat for side in sides], ["lives_left"])
    won = dict(zip(decided.winners, shares.split(room.pot_units, [1] * len(decided.winners)), strict=True))
    outcome = {
        "outcome": "finished",
        "reason": decided.reason,
        "decided_ms": decided.decided_ms,
        "over_ms": decided.over_ms,
        "outage_ms": ending.outage_ms,
        "places": places,
        "prizes_units": [won.get(number, 0) for number in range(len(sides))],
    }
    record_hash = _store_record(room, ending, outcome)
    if room.pot_units:
        _pay(room, sides, decided, record_hash, now)
    room.reason = decided.reason
    changing.end(room, Room.Status.FINISHED, at=room.game.instant(decided.over_ms))


def _pay(room: Room, sides: list[Side], decided: verdict.Verdict, record_hash: str, now: datetime) -> None:
    for side in sides:
        if stake := side.seat.stake:
            staking.close_stake(stake, spent_units=stake.units, into=room.pot, now=now)
    payout = Payout(
        key=f"room:{room.pk}",
        mode=room.mode,
        page=room.get_absolute_url(),
        pot_label=room.pot.label,
        units=room.pot_units,
        rule=shares.Rule.WINNERS,
        record_hash=record_hash,
        claimable_at=room.game.instant(decided.over_ms + 1000 * room.reclaim_s),
    )
    ranking = [
        Entrant(player=side.seat.player, address=side.seat.address, place=place, run_ids=[str(side.run.pk)])
        for side, place in sorted(zip(sides, decided.places, strict=True), key=lambda pair: pair[1])
    ]
    payouts.begin(payout, ranking, now=now)


def _refund(room: Room, now: datetime) -> None:
    staked = list(room.seats.exclude(stake=None).select_related("stake", "player"))
    for seat in staked:
        assert seat.stake is not None
        staking.close_stake(seat.stake, spent_units=0, into=room.pot, now=now)
    notifications.notify(
        [seat.player for seat in staked],
        Notification.Kind.REWARD,
        key=f"room:{room.pk}:back",
        text=f"{room}: {room.why_stopped} {_('Your whole stake came back.')}",
        page=room.get_absolute_url(),
        now=now,
    )


def _store_record(room: Room, ending: Ending, outcome: dict[str, Any]) -> str:
    match = {
        "duration_ms": room.match.duration_ms,
        "places": room.places,
        "plays_on": room.plays_on,
        "pot_units": room.pot_units,
    }
    players = [side.record_entry for side in ending.sides]
    return records.store(room.game, players, verdict=outcome, match=match, version=verdict.VERSION).sha256
