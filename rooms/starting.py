"""From a full room to its countdown, or to its lapse."""

from datetime import datetime, timedelta
from functools import partial
from math import ceil
from uuid import UUID

from django.utils.translation import gettext as _

from core import live, locks
from core.refusals import Refusal
from engine import capacity, contests, seeds
from engine.models import Run
from engine.outages import heartbeat
from engine.stakes import engagements
from players import delays, notifications
from players.models import Player
from rooms import changes, countdown
from rooms.models import MAX_EXTENSION_S, Room, Seat
from rooms.reading import seats_of
from wallet import admission
from wallet.amounts import UNIT, show_units
from wallet.ledger import staking

LEAST_TO_GET_READY = timedelta(seconds=30)


def fill(room: Room, *, now: datetime) -> None:
    """The last seat is taken. The caller holds the room's lock."""
    seats = seats_of(room, "player__bot")
    if not room.needs_ready:
        start(room, seats, now)
        return
    if not room.event:
        room.start_by = max(room.start_by, now + LEAST_TO_GET_READY)
    room.status, room.filled_at = Room.Status.FULL, now
    changes.save(room)
    if any(hasattr(seat.player, "bot") for seat in seats):
        contests.wake(room.contest, at=now)
    notifications.call(
        [seat.player for seat in seats],
        key=f"room:{room.pk}",
        text=lambda: _("%s: your match is waiting. Get ready.") % room,
        page=room.get_absolute_url(),
        until=room.start_by,
        now=now,
    )


@locks.atomic
def get_ready(*, room_id: UUID, player: Player, player_bytes: bytes | None, now: datetime) -> None:
    """Only a player's first bytes count. Where the game starts by itself, they are all that this adds."""
    room = changes.lock(room_id)
    seats = seats_of(room, "player__bot", "stake")
    seat = next((each for each in seats if each.player_id == player.pk), None)
    if seat is None:
        raise Refusal(_("You have no seat in this room."))
    if seat.is_ready or seat.run_id:
        return
    _extend_for_delays(room, now)
    if not room.is_waiting or now >= room.start_by:
        raise Refusal(_("It is too late to get ready."))
    is_enough = not room.is_friendly and len(seats) >= (room.min_size or room.size)
    if room.needs_ready and not is_enough:
        raise Refusal(_("Wait for an opponent first."))
    if seat.is_unpaid:
        raise Refusal(_("This match is not paid for yet. Buy tickets first."), code="too_few_tickets")
    if not room.is_free:
        engagements.engage(player, room.contest, cannot_wait=True)
    seat.is_ready, seat.player_bytes = True, seat.player_bytes or player_bytes
    seat.save(update_fields=["is_ready", "player_bytes"])
    live.tell(player.pk)
    awaited = [each for each in seats if not (room.is_table and hasattr(each.player, "bot"))]
    if is_enough and all(each.is_ready for each in awaited):
        start(room, seats, now)
    else:
        live.publish(room.topic)


@locks.atomic
def lapse_if_due(*, room_id: UUID, now: datetime) -> None:
    until = heartbeat.up_until(now)
    room = changes.lock(room_id)
    _extend_for_delays(room, now)
    if not room.is_waiting or until < room.start_by:
        return
    seats = seats_of(room, "stake", "player")
    ready = [seat for seat in seats if seat.is_ready]
    if room.event and len(ready) > (0 if room.plays_on else room.places):
        start(room, ready, now)
        return
    if room.min_size and len(seats) >= room.min_size:
        start(room, seats, now)
        return
    excused = delays.excused_until((seat.player_id for seat in seats), now=now)
    if room.status == Room.Status.OPEN and (
        staking.was_buying_stopped(since=room.created_at, now=now)
        or capacity.has_turned_away(room.contest)
        or admission.has_changed(since=room.created_at)
    ):
        excused = dict.fromkeys((seat.player_id for seat in seats), now)  # Nobody could join.
    for seat in seats:
        if seat.stake:
            at_fault = seat.player_id not in excused and (
                seat.player_id == room.creator_id if room.status == Room.Status.OPEN else not seat.is_ready
            )
            changes.refund(room, seat, fee_units=room.fee_units * at_fault, now=now)
            changes.tell_of_refund(
                room, [seat], partial(_news_of_lapse, room, seat, room.fee_units * at_fault), now=now
            )
    room.reason = "unfilled" if room.status == Room.Status.OPEN else "unready"
    changes.end(room, Room.Status.LAPSED, at=room.start_by)


def _extend_for_delays(room: Room, now: datetime) -> None:
    """At the deadline, give more time if the site has delayed a player who is not ready."""
    if room.status != Room.Status.FULL or now < room.start_by:
        return
    unready = room.seats.filter(is_ready=False).values_list("player", flat=True)
    until = max(delays.excused_until(unready, now=now).values(), default=room.start_by)
    if extra_s := min(ceil((until - room.start_by).total_seconds()), MAX_EXTENSION_S - room.extended_s):
        room.extended_s += extra_s
        room.start_by = room.start_by + timedelta(seconds=extra_s)
        notifications.extend_calls(room.get_absolute_url(), until=room.start_by)
        changes.save(room)


def _news_of_lapse(room: Room, seat: Seat, fee_units: int) -> str:
    if room.status == Room.Status.OPEN:
        cause = _("The room did not fill.")
    else:
        cause = _("Not everyone got ready.") if seat.is_ready else _("You were not ready in time.")
    if fee_units:
        money = _("You get %(back)s back in tickets, after a fee of %(fee)s.") % {
            "back": show_units(room.stake_units - fee_units),
            "fee": show_units(fee_units),
        }
    else:
        money = _("Your whole stake came back.")
    return f"{cause} {money}"


def start(room: Room, seats: list[Seat], now: datetime) -> None:
    """The caller holds the room's lock."""
    if room.event or not room.game_type.delay_seed(room.game, now=now):
        _deal(room, seats, [], now)
        return
    room.status = Room.Status.PLAYING
    changes.save(room)
    contests.wake(room.contest, at=now)


def start_with_word(room: Room, word: bytes, now: datetime) -> None:
    """For a room that awaits its seed. The caller holds its lock."""
    _deal(room, seats_of(room, "stake", "player"), [word], now)


def _deal(room: Room, seats: list[Seat], words: list[bytes], now: datetime) -> None:
    game, players_bytes = room.game, [bytes(seat.player_bytes or b"") for seat in seats]
    game.seed = seeds.game_seed(bytes(game.secret), [*players_bytes, *words])
    game.save(update_fields=["seed"])
    for number, seat in enumerate(seats):
        seat.run = Run(game=game, seat=number, player_id=seat.player_id, player_bytes=seat.player_bytes)
        seat.run.guest = seat.player.guest
        seat.run.loadout = room.game_type.loadout(
            game, seat.stake.units // UNIT if seat.stake else room.tickets
        )
        room.game_type.fit_out(seat.run, seat.player)
        if room.power_ups:
            room.game_type.equip(seat.run)
    Run.objects.bulk_create(seat.run for seat in seats if seat.run)
    Seat.objects.bulk_update(seats, ["run"])
    room.status = Room.Status.PLAYING
    notifications.end_calls(room.get_absolute_url())
    countdown.wait_for_boards(room, now=now)
