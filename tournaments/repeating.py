"""A repeated event makes its next edition once its own start has passed."""

from datetime import UTC, datetime
from itertools import count
from uuid import UUID
from zoneinfo import ZoneInfo

from dateutil.relativedelta import relativedelta
from django.utils import translation
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from core import deadlines, locks
from core.refusals import Refusal
from engine import entropy, games
from players.models import Player
from tournaments import announcing, changes, creating, terms
from tournaments.models import Event, Reminder, Repeats, Status

PERIODS: dict[str, relativedelta] = {
    Repeats.DAILY: relativedelta(days=1),
    Repeats.WEEKLY: relativedelta(weeks=1),
    Repeats.MONTHLY: relativedelta(months=1),
}
# A player's event stops repeating when so many editions in a row were cancelled. One of staff's does not.
MAX_CANCELLED = 3


def repeat_due(now: datetime) -> None:
    due = Event.objects.filter(repeat_at__lte=now).exclude(status=Status.OPEN)
    deadlines.each_alone(due.values_list("pk", flat=True), lambda pk: _repeat(pk, now))


@locks.atomic
def stop(*, event_id: UUID, creator: Player | None = None) -> None:
    """By its `creator`, or by staff. This edition stands."""
    event = changes.lock(event_id)
    if creator and creator != event.creator:
        raise Refusal(_("Only its creator can stop an event from repeating."))
    if event.following_id:
        raise Refusal(_("Its next edition is planned already. Stop it there."))
    event.repeats, event.repeat_at = "", None
    changes.save(event)


def starts_of(event: Event, edition: int) -> list[datetime]:
    """Counted from edition 0, so that neither a short month nor a skipped hour moves later ones."""
    local = [datetime.fromisoformat(each) for each in event.local_starts]
    shift = local[0] + edition * PERIODS[event.repeats] - local[0]
    return [(each + shift).replace(tzinfo=ZoneInfo(event.zone)).astimezone(UTC) for each in local]


@locks.atomic
def _repeat(event_id: UUID, now: datetime) -> None:
    event = changes.lock(event_id)
    if event.repeat_at is None:
        return
    event.repeat_at = None
    try:
        # A refusal is worded as it is raised, and only the creator reads it.
        with translation.override(event.creator.language if event.creator else None):
            event.following = _create_next(event, now)
    except Refusal as refusal:
        event.repeats = ""
        text, names = gettext_lazy("%(event)s no longer repeats. %(why)s"), {"event": event, "why": refusal}
        announcing.tell(event, filter(None, [event.creator]), "last", lambda: text % names, now=now)
    changes.save(event)


def _create_next(event: Event, now: datetime) -> Event:
    """Editions that fell into a time when the site was down are left out."""
    if event.creator is None or not event.creator.is_active or event.game_key not in games.installed():
        raise Refusal(_("Its creator or its game is gone."))
    if not event.creator.is_staff and _is_abandoned(event):
        raise Refusal(_("It was cancelled %d times in a row.") % MAX_CANCELLED)
    after = max(now, starts_of(event, event.edition)[-1])
    edition = next(number for number in count(event.edition + 1) if starts_of(event, number)[0] > after)
    copied = {name: getattr(event, name) for name in (*terms.CHOSEN, "creator", "local_starts")}
    following = Event(id=entropy.new_id(), edition=edition, **copied)
    creating.create_event(following, starts_of(event, edition), now=now)
    Reminder.objects.bulk_create(
        Reminder(event=following, player_id=each.player_id, asked_at=now) for each in event.reminders.all()
    )
    return following


def _is_abandoned(event: Event) -> bool:
    """An arena that is empty at its start may still fill, so only its earlier editions count."""
    latest: Event | None = event
    if event.style.is_timed and not (event.is_decided or event.subscriptions.exists()):
        latest = getattr(event, "previous", None)
    for __ in range(MAX_CANCELLED):
        if latest is None or latest.status != Status.CANCELLED:
            return False
        latest = getattr(latest, "previous", None)
    return True
