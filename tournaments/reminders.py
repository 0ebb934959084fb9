"""Reminders of an event's start, for anyone who asks."""

from datetime import datetime, timedelta
from uuid import UUID

from django.db.models import Min
from django.utils.translation import gettext as _

from core import live, locks
from core.refusals import Refusal
from engine import contests
from players import push
from players.models import Player
from tournaments import announcing, changes
from tournaments.models import Event, Status

# For someone who asks after the usual notice has gone out.
LAST_NOTICE = timedelta(minutes=2)


@locks.atomic
def choose(*, event_id: UUID, player: Player, is_wanted: bool, now: datetime) -> None:
    event = changes.lock(event_id)
    if not is_wanted:
        event.reminders.filter(player=player).delete()
    elif event.status != Status.OPEN:
        raise Refusal(_("It is too late for a reminder."))
    elif event.reminders.get_or_create(player=player, defaults={"asked_at": now})[1]:
        contests.wake(event.contest, at=now)
    live.tell(player.pk)


def due_at(event: Event) -> datetime | None:
    if event.status != Status.OPEN:
        return None
    asked_at = event.reminders.filter(is_sent=False).aggregate(at=Min("asked_at"))["at"]
    usual_at = event.starts_at - changes.NOTICE
    return asked_at and (usual_at if asked_at <= usual_at else event.starts_at - LAST_NOTICE)


def send_due(event: Event, *, now: datetime) -> bool:
    """Return True if there were any. The caller holds the event's lock."""
    if (at := due_at(event)) is None or now < at:
        return False
    due = event.reminders.filter(is_sent=False)
    if now < event.starts_at - LAST_NOTICE:
        due = due.filter(asked_at__lte=at)
    players = [each.player for each in due.select_related("player")]
    announcing.coming(event.tournaments.all()[0], players, now=now)
    push.wake(players, now=now)
    return bool(due.update(is_sent=True))
