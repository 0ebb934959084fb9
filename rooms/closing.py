"""Ending a match. It is replayed without a lock; then logs, record and money change in one transaction."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any
from uuid import UUID

from django.utils.translation import gettext as _

from core import locks
from core.refusals import Refusal
from engine import ending as endings
from engine import ratings, shares
from engine.models import MATCH_MODES, Entrant, Payout, Run
from engine.outages import heartbeat
from engine.rules import QUIT, Move
from engine.runs import log
from engine.stakes import conflicts, payouts
from players.models import Player
from rooms import changes, verdict
from rooms.models import Room, Seat, Stop
from rooms.reading import room_with_game, seats_of


class Overtaken(Exception):
    """The room or one of its logs changed after it was read."""


@dataclass(frozen=True)
class Ending:
    clock: tuple[datetime | None, list[Any]]  # the game's start and pauses, as they were read
    seats: list[Seat]
    sides: list[endings.Side]
    closings: list[tuple[Run, log.Log, Move]]  # each log as it was read, and the entry that seals it
    decided: verdict.Verdict | None  # None if the match is void
    record: str


def close_if_over(*, room_id: UUID, now: datetime, abort: Stop | None = None) -> bool:
    """Return True if the room is over. With `abort` it is void for that reason, whatever its state."""
    while True:
        until = heartbeat.up_until(now - log.GRACE)
        room = room_with_game(room_id)
        if room.is_over:
            return True
        ending = _read_ending(room, until, bool(abort), now) if room.game.started_at else None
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
    conflicts.check(staff, has_stake=is_seated, contest=room.event or room.contest)
    close_if_over(room_id=room_id, now=now, abort=Stop.STAFF)


def _read_ending(room: Room, until: datetime, abort: bool, now: datetime) -> Ending | None:
    game, seats = room.game, [seat for seat in seats_of(room, "stake", "player__bot", "run") if seat.run]
    runs, is_shared = [seat.run for seat in seats if seat.run], room.game_type.is_shared
    for run in runs:
        run.game = game
    logs = {run: log.read_cached(run) for run in (runs[:1] if is_shared else runs)}
    until_ms = game.elapsed_ms(until)
    decided, outage_ms = _decide(room, list(logs.values()), until_ms)
    if not (decided or abort or game.cut_ms is not None):
        return None
    stopped_ms = until_ms if game.cut_ms is None else min(until_ms, game.cut_ms)
    last_ms = max(0, decided.over_ms if decided else stopped_ms)
    decided = None if abort else decided
    closings = [(run, stored, log.closing_move(stored, game.elapsed_ms(now))) for run, stored in logs.items()]
    moves = [[*log.moves_of(run)[: stored.length], closing] for run, stored, closing in closings]
    winners = decided.paid if decided and room.pot_units else []
    shared = closings[0][1].plus(closings[0][2]) if is_shared else None
    sides = [
        endings.replay(
            run,
            moves[0 if is_shared else run.seat],
            address=seat.address or None,
            last_ms=None if is_shared else last_ms,
            check=run.seat in winners,
            final=shared,
        )
        for seat, run in zip(seats, runs, strict=True)
    ]
    if room.mode in MATCH_MODES:
        fields = _record_fields(room, decided, last_ms, outage_ms)
        fields |= {"moves": [move.written() for move in moves[0]]} if is_shared else {}
    else:
        fields = room.game_type.shared_record(game, moves[0][:-1], is_void=decided is None)
    record = endings.record_of(game, sides, fields)
    return Ending((game.started_at, game.pauses), seats, sides, closings, decided, record)


def _decide(room: Room, logs: list[log.Log], until_ms: int) -> tuple[verdict.Verdict | None, int | None]:
    """The verdict, if there is one by then; and its time, if a long outage ended the match."""
    if room.game_type.is_shared:
        return None if logs[0].at_ms > until_ms else verdict.decide_shared(logs[0], room.paid_places), None
    if (cut_ms := room.game.cut_ms) is None:
        return verdict.decide(logs, room.match, until_ms), None
    decided = verdict.decide_before_outage(logs, room.match, cut_ms)
    return decided, decided.over_ms if decided else None


def _record_fields(
    room: Room, decided: verdict.Verdict | None, last_ms: int, outage_ms: int | None
) -> dict[str, Any]:
    result: dict[str, Any] = {"outcome": "void", "over_ms": last_ms}
    if decided:
        result |= {
            "outcome": "finished",
            "reason": decided.reason,
            "decided_ms": decided.decided_ms,
            "outage_ms": outage_ms,
            "places": decided.places,
            "prizes_units": decided.prizes_units(room.pot_units),
        }
    match = {"duration_ms": room.match.duration_ms, "places": room.places, "plays_on": room.plays_on}
    match |= {"is_free": True} if room.is_free else {}
    match |= {"paid_places": room.paid_places} if room.paid_places > 1 else {}
    return {"version": verdict.VERSION, "match": match | {"pot_units": room.pot_units}, "result": result}


@locks.atomic
def _close(room_id: UUID, ending: Ending | None, abort: Stop | None, now: datetime) -> None:
    room = changes.lock(room_id)
    if room.is_over:
        return
    if (room.game.started_at, room.game.pauses) != (ending.clock if ending else (None, [])):
        raise Overtaken
    if ending is None:
        cancel(room, abort or Stop.STAFF, now=now)
        return
    if room.is_free and _has_new_owners(room, ending.seats):
        raise Overtaken
    # The verdict is of these very logs: if one has grown since it was read, all starts again.
    if not all(log.seal(*closing) for closing in ending.closings):
        raise Overtaken
    locks.take_players(*(seat.player_id for seat in ending.seats))
    if ending.decided:
        _finish(room, ending, ending.decided, now)
    else:
        room.reason = abort or Stop.OUTAGE
        endings.store(room.game, ending.sides, ending.record, is_void=True, now=now)
        _refund(room, now)
        changes.end(room, Room.Status.VOID, at=now)


def _has_new_owners(room: Room, seats: list[Seat]) -> bool:
    """A guest may have signed up since the seats were read."""
    return not {seat.player_id for seat in seats} <= set(room.seats.values_list("player", flat=True))


def cancel(room: Room, reason: Stop, *, now: datetime) -> None:
    """End a room that has not started. The caller holds the room's lock."""
    room.reason = reason
    _refund(room, now)
    changes.end(room, Room.Status.CANCELLED, at=now)


def _finish(room: Room, ending: Ending, decided: verdict.Verdict, now: datetime) -> None:
    seats, places = ending.seats, decided.places
    placed = {seat.player: place for seat, place in zip(seats, places, strict=True)}
    rated = ratings.rate(room.game_key, placed, is_free=room.is_free) if room.game_type.is_rated else {}
    for number, (seat, side) in enumerate(zip(seats, ending.sides, strict=True)):
        side.result.place = places[number]
        side.result.rating, side.result.rating_change = rated.get(seat.player_id, (None, None))
        seat.lives_left = decided.standings[number].lives
    Seat.objects.bulk_update(seats, ["lives_left"])
    record = endings.store(room.game, ending.sides, ending.record, now=now)
    if room.pot_units:
        _pay(room, seats, decided, record.sha256, now)
    room.reason = decided.reason
    changes.end(room, Room.Status.FINISHED, at=room.game.instant(decided.over_ms))


def _pay(room: Room, seats: list[Seat], decided: verdict.Verdict, record_hash: str, now: datetime) -> None:
    payout = Payout(
        key=f"room:{room.pk}",
        mode=room.mode,
        contest=room.contest,
        pot_label=room.pot.label,
        units=room.pot_units,
        rule=shares.Rule.PODIUM if decided.paid_places > 1 else shares.Rule.WINNERS,
        paid_places=decided.paid_places,
        record_hash=record_hash,
        claimable_at=room.game.instant(decided.over_ms + 1000 * room.reclaim_s),
    )
    ranking = []
    for number in sorted(range(len(seats)), key=decided.places.__getitem__):
        # Not even a void brings someone who quit onto a podium.
        is_out = decided.paid_places > 1 and decided.standings[number].ending == QUIT
        seat, place = seats[number], None if is_out else decided.places[number]
        ranking.append(
            Entrant(player=seat.player, address=seat.address, place=place, run_ids=[str(seat.run_id)])
        )
    payouts.begin(payout, ranking, stakes=[seat.stake for seat in seats if seat.stake], now=now)
    while payout.status == Payout.Status.DUE:
        payouts.proceed(payout, now=now)


def _refund(room: Room, now: datetime) -> None:
    staked = list(room.seats.exclude(stake=None).select_related("stake", "player"))
    for seat in staked:
        changes.refund(room, seat, now=now)
    changes.tell_of_refund(
        room, staked, lambda: f"{room.why_stopped} {_('Your whole stake came back.')}", now=now
    )
