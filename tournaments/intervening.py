"""Calling an event off, and putting a player out of one."""

from datetime import datetime
from uuid import UUID

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from core import locks
from core.refusals import Refusal
from engine.stakes import conflicts
from players.models import Player
from rooms.closing import close_if_over
from rooms.models import Room, Stop
from tournaments import announcing, banners, changes, paying
from tournaments.models import Cause, Event, Status


@locks.atomic
def cancel(
    *, event_id: UUID, staff: Player | None = None, creator: Player | None = None, now: datetime
) -> None:
    """By `staff`, or by its `creator`. The timer then stops its matches and returns their fees."""
    event = changes.lock(event_id)
    _check_staff(event, staff)
    if event.is_decided:
        raise Refusal(_("%s is already over.") % event)
    if creator and not may_call_off(event, creator):
        raise Refusal(_("Only its creator can call an event off, and only until someone else joins."))
    paying.call_off(event, Cause.CREATOR if creator else Cause.STAFF, now=now)
    changes.save(event, due_at=now)


@locks.atomic
def disqualify(*, event_id: UUID, player: Player, staff: Player | None = None, now: datetime) -> None:
    """The fees of their matches stay in the pot, and the timer returns the rest of their advance."""
    event = changes.lock(event_id)
    _check_staff(event, staff)
    if event.is_decided:
        raise Refusal(_("%s is already over.") % event)
    if not event.subscriptions.filter(player=player).update(is_disqualified=True, is_unbalanced=True):
        raise Refusal(_("%s has not joined.") % player)
    for room in Room.objects.filter(event=event.contest, seats__player=player, ended_at=None):
        # Where others are at play for something, the room goes on and only this result is left out.
        if room.is_waiting or (room.size <= 2 and not room.plays_on):
            close_if_over(room_id=room.pk, now=now, abort=Stop.DISQUALIFIED)
    text = gettext_lazy(
        "Staff have disqualified you from %s. Tickets for matches that you have not played go back."
    )
    announcing.tell(event, [player], "disqualified", lambda: text % event, now=now)
    changes.save(event, due_at=now)


@locks.atomic
def remove_description(*, event_id: UUID) -> None:
    """For staff. The banner goes too."""
    event = changes.lock(event_id)
    digest, event.description, event.banner = event.banner_id, "", None
    changes.save(event)
    banners.forget_if_unused(digest)


def may_call_off(event: Event, player: Player) -> bool:
    others = event.subscriptions.filter(player__bot=None).exclude(player=player)
    return event.status == Status.OPEN and event.creator_id == player.pk and not others.exists()


def _check_staff(event: Event, staff: Player | None) -> None:
    if staff:
        conflicts.check(staff, contest=event.contest)
