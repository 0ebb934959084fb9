from datetime import datetime, timedelta
from uuid import UUID

from django.db import transaction
from django.utils.translation import gettext as _

from game.entropy import new_id
from players.models import Player
from players.refusals import Refusal
from rooms import changing, joining, opening, starting
from rooms.models import Room, Seat

# So that nobody is charged long after they have walked away.
OFFER_LASTS = timedelta(minutes=2)
SAME_TERMS = (
    "mode",
    "size",
    "tickets",
    "duration_s",
    "wait_s",
    "reclaim_s",
    "fee_per_mille",
    "is_private",
    "power_ups",
)


def is_offering(seat: Seat, now: datetime) -> bool:
    return seat.wants_rematch_at is not None and now < seat.wants_rematch_at + OFFER_LASTS


@transaction.atomic
def accept(*, room_id: UUID, player: Player, now: datetime) -> Room | None:
    """The new room, once all have accepted. Only then is anyone charged."""
    room = changing.lock(room_id)
    if room.event_page or room.status not in (Room.Status.FINISHED, Room.Status.VOID):
        raise Refusal(_("This game cannot have a rematch."))
    if not room.seats.filter(player=player).update(wants_rematch_at=now):
        raise Refusal(_("You have no seat in this room."))
    seats = list(room.seats.select_related("player"))
    if room.rematch is None and all(is_offering(seat, now) for seat in seats):
        room.rematch = _open_again(room, [seat.player for seat in seats], player, now)
    changing.save(room)
    return room.rematch


def _open_again(room: Room, players: list[Player], last_to_accept: Player, now: datetime) -> Room:
    # With Ready even in multiplayer, which is how the browsers add their bytes after the new commitment.
    again = Room(id=new_id(), needs_ready=True, **{name: getattr(room, name) for name in SAME_TERMS})
    opening.create(again, now=now)
    for player in players:
        try:
            joining.seat_and_charge(again, player, now=now)
        except Refusal:
            if player == last_to_accept:
                raise
            # Their balance and limits are their own business.
            raise Refusal(_("%s cannot play again just now. Nobody was charged.") % player.username) from None
    starting.fill(again, now=now)
    return again
