"""From a full room to its countdown, or to its lapse."""

from datetime import datetime, timedelta
from uuid import UUID

from django.db import transaction
from django.utils.translation import gettext as _

from game import rules
from game.models import Run
from game.outages import heartbeat
from game.progress import powerups
from game.stakes import engagements
from players import notifications
from players.models import Notification, Player
from players.refusals import Refusal
from rooms import changing
from rooms.models import Room, Seat
from wallet.ledger import books, staking

COUNTDOWN = timedelta(seconds=5)
LEAST_TO_GET_READY = timedelta(seconds=30)


def fill(room: Room, *, now: datetime) -> None:
    """The last seat is taken. The caller holds the ledger's lock."""
    seats = list(room.seats.select_related("player"))
    if not room.needs_ready:
        _start(room, seats, now)
        _call(room, seats, _("Your game is starting."), room.game.instant(room.match.duration_ms), now)
        return
    if not room.event_page:
        room.start_by = room.due_at = max(room.start_by, now + LEAST_TO_GET_READY)
    room.status = Room.Status.FULL
    changing.save(room)
    _call(room, seats, _("%s: your match is waiting. Get ready.") % room, room.start_by, now)


@transaction.atomic
def get_ready(*, room_id: UUID, player: Player, player_bytes: bytes | None, now: datetime) -> None:
    """Only a player's first bytes count. Where the game starts by itself, they are all that this adds."""
    room = changing.lock(room_id)
    seat = room.seats.filter(player=player).first()
    if seat is None:
        raise Refusal(_("You have no seat in this room."))
    if seat.is_ready or seat.run_id:
        return
    if not room.is_waiting or now >= room.start_by:
        raise Refusal(_("It is too late to get ready."))
    if room.needs_ready and room.status == Room.Status.OPEN:
        raise Refusal(_("Wait for an opponent first."))
    engagements.engage(player, room.get_absolute_url(), cannot_wait=True)
    seat.is_ready, seat.player_bytes = True, seat.player_bytes or player_bytes
    seat.save()
    if room.status == Room.Status.FULL and not room.seats.filter(is_ready=False).exists():
        _start(room, list(room.seats.all()), now)
    changing.save(room)


@transaction.atomic
def lapse_if_due(*, room_id: UUID, now: datetime) -> None:
    # Read before the outages: only a site that was up after the deadline can have recorded all of them.
    up_at = heartbeat.last_beat()
    room = changing.lock(room_id)
    if not room.is_waiting or up_at is None or min(now, up_at) < room.start_by:
        return
    seats = list(room.seats.select_related("stake"))
    ready = [seat for seat in seats if seat.is_ready]
    if room.event_page and len(ready) > (0 if room.plays_on else room.places):
        _start(room, ready, now)
        return
    for seat in seats:
        if seat.stake:
            at_fault = (
                seat.player_id == room.creator_id if room.status == Room.Status.OPEN else not seat.is_ready
            )
            staking.close_stake(seat.stake, spent_units=room.fee_units * at_fault, into=books.FEES, now=now)
    room.reason = "unfilled" if room.status == Room.Status.OPEN else "unready"
    changing.end(room, Room.Status.LAPSED, at=room.start_by)


def _start(room: Room, seats: list[Seat], now: datetime) -> None:
    game = room.game
    own_bytes = [bytes(seat.player_bytes or b"") for seat in seats]
    game.seed, game.started_at = rules.game_seed(bytes(game.secret), own_bytes), now + COUNTDOWN
    game.save(update_fields=["seed", "started_at"])
    for number, seat in enumerate(seats):
        seat.run = Run(
            game=game,
            seat=number,
            player_id=seat.player_id,
            player_bytes=seat.player_bytes,
            lives=room.tickets * rules.LIVES_PER_TICKET,
            due_at=game.instant(room.match.duration_ms),
        )
        if room.power_ups:
            powerups.reserve(seat.run)
    Run.objects.bulk_create(seat.run for seat in seats if seat.run)
    Seat.objects.bulk_update(seats, ["run"])
    room.status, room.due_at = Room.Status.PLAYING, game.started_at
    notifications.end_calls(room.get_absolute_url())
    changing.save(room)


def _call(room: Room, seats: list[Seat], text: str, until: datetime, now: datetime) -> None:
    notifications.notify(
        [seat.player for seat in seats],
        Notification.Kind.CALL,
        key=f"room:{room.pk}",
        text=text,
        page=room.get_absolute_url(),
        until=until,
        now=now,
    )
