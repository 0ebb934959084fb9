from datetime import datetime, timedelta
from uuid import UUID

from django.db import transaction
from django.utils.translation import gettext as _

from core import live, locks
from core.refusals import Refusal
from engine.entropy import new_id
from engine.stakes import engagements
from players.models import Player
from rooms import blocking, changes, joining, leavers, opening, starting
from rooms.models import Room, Seat
from wallet.ledger import staking

# So that nobody is charged long after they have walked away.
OFFER_LASTS = timedelta(minutes=2)
SAME_TERMS = (
    "game_key",
    "mode",
    "size",
    "tickets",
    "duration_s",
    "wait_s",
    "reclaim_s",
    "fee_per_mille",
    "is_private",
    "power_ups",
    "pack",
)


def is_offering(seat: Seat, now: datetime) -> bool:
    return seat.wants_rematch_at is not None and now < seat.wants_rematch_at + OFFER_LASTS


def is_possible(seats: list[Seat], player: Player) -> bool:
    apart = blocking.kept_from(player.pk)
    return all(seat.player.is_active and seat.player_id not in apart for seat in seats)


def accept(*, room_id: UUID, player: Player, now: datetime) -> Room | None:
    """The new room, once all have accepted. Only then is anyone charged."""
    outcome = _accept(room_id, player, now)
    if isinstance(outcome, Refusal):
        raise outcome
    return outcome


@locks.atomic
def withdraw(*, room_id: UUID, player: Player, made_by: datetime) -> None:
    """Take back an offer that was made by then."""
    offer = Seat.objects.filter(room=room_id, player=player, wants_rematch_at__lte=made_by)
    if offer.exists():
        room = changes.lock(room_id)
        offer.update(wants_rematch_at=None)
        live.publish(room.topic)


@locks.atomic
def _accept(room_id: UUID, player: Player, now: datetime) -> Room | Refusal | None:
    """A refusal that is returned, and not raised, has ended the offers that can no longer be paid."""
    room = changes.lock(room_id)
    if room.event or room.is_table or room.status not in (Room.Status.FINISHED, Room.Status.VOID):
        raise Refusal(_("This game cannot have a rematch."))
    if not room.seats.filter(player=player).update(wants_rematch_at=now):
        raise Refusal(_("You have no seat in this room."))
    if room.rematch:
        return room.rematch
    seats = list(room.seats.select_related("player"))
    if not is_possible(seats, player):
        raise Refusal(_("A rematch with these players is not possible."), code="blocked")
    if refusal := _obstacle(room, player, now):
        raise refusal
    live.publish(room.topic)
    if not all(is_offering(seat, now) for seat in seats):
        return None
    if unable := [seat.player for seat in seats if _obstacle(room, seat.player, now)]:
        room.seats.filter(player__in=[player, *unable]).update(wants_rematch_at=None)
        # Their balance and limits are their own business.
        return Refusal(_("%s cannot play again just now. Nobody was charged.") % unable[0].shown_name)
    room.rematch = _open_again(room, [seat.player for seat in seats], now)
    changes.save(room)
    return room.rematch


def _obstacle(room: Room, player: Player, now: datetime) -> Refusal | None:
    """Why the player could not play a rematch now. It rehearses the payment, and keeps nothing."""
    try:
        leavers.check(player, room.game_type, now=now)
        if room.is_free:
            return None
        with transaction.atomic():
            engagements.engage(player, room.contest, is_last_seat=True)  # Only the new room counts as load.
            staking.stake(player=player, units=room.stake_units, key=f"rehearsal:{room.pk}", now=now)
            transaction.set_rollback(True)
    except Refusal as refusal:
        return refusal
    return None


def _open_again(room: Room, players: list[Player], now: datetime) -> Room:
    # With Ready even in multiplayer, which is how the browsers add their bytes after the new commitment.
    again = Room(id=new_id(), needs_ready=True, **{name: getattr(room, name) for name in SAME_TERMS})
    opening.create(again, now=now)
    for player in players:
        joining.seat_and_charge(again, player, is_last=player == players[-1], now=now)
    starting.fill(again, now=now)
    return again
