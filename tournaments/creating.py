"""Putting a tournament or a tour on the calendar."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from uuid import NAMESPACE_URL, uuid5
from zoneinfo import ZoneInfo

from django.utils import timezone
from django.utils.translation import gettext as _

from core import locks
from core.refusals import Refusal, UsedForm
from engine import contests, switches
from engine.models import Mode
from tournaments import changes, terms
from tournaments.models import DailyHeats, Event, Format, Status, Tournament, TournamentSettings

MAX_OPEN_PER_CREATOR = 5


@locks.atomic
def create_event(event: Event, starts: Sequence[datetime], *, now: datetime) -> Event:
    """Save the unsaved event. The form chooses its id, so sending it twice makes one."""
    contests.lock(event.contest)
    if event.creator:
        locks.take_players(event.creator.pk)
    if earlier := Event.objects.filter(pk=event.pk).first():
        if earlier.creator != event.creator:
            raise UsedForm
        return earlier
    event.size = len(starts)
    terms.check(event)
    terms.check_schedule(event, starts, now=now)
    coming = Event.objects.filter(creator=event.creator, status=Status.OPEN)
    if event.creator and not event.creator.is_staff and coming.count() >= MAX_OPEN_PER_CREATOR:
        raise Refusal(
            _("You have %d events coming. Wait until one starts, or call one off.") % MAX_OPEN_PER_CREATOR
        )
    if event.reclaim_s is None:
        event.reclaim_s = TournamentSettings.get_solo().reclaim_s
    plan(event, starts, now=now)
    return event


def plan(event: Event, starts: Sequence[datetime], *, now: datetime) -> None:
    """Save an event that has no tournaments, and make them. The caller holds its lock."""
    event.starts_at, event.outages_counted_at = starts[0], now
    if event.banner:
        event.banner.save()
    event.repeat_at = starts[0] if event.repeats else None
    if event.repeats and not event.edition:
        zone = ZoneInfo(event.zone)
        event.local_starts = [at.astimezone(zone).replace(tzinfo=None).isoformat() for at in starts]
    changes.save(event, due_at=now)
    Tournament.objects.bulk_create(
        Tournament(event=event, number=number, starts_at=at, outages_counted_at=max(now, at - changes.NOTICE))
        for number, at in enumerate(starts, 1)
    )


def schedule_daily_heats(now: datetime) -> None:
    """The next of each. Its id follows from its day, so one that staff called off is not made again."""
    for order in DailyHeats.objects.filter(is_active=True):
        starts_at = datetime.combine(timezone.localdate(now), order.at, timezone.get_default_timezone())
        if starts_at <= now:
            starts_at += timedelta(days=1)
        event_id = uuid5(NAMESPACE_URL, f"daily-heats:{order.pk}:{starts_at.date()}")
        game_type = order.game_type
        is_on = (
            (game_type.modes and game_type.is_on)
            if order.is_free
            else switches.is_paid(game_type, Mode.TOURNAMENT)
        )
        if is_on and not Event.objects.filter(pk=event_id).exists():
            names = ("title", "game_key", "tickets", "places", "wait_s", "duration_s")
            copied = {name: getattr(order, name) for name in names}
            create_event(Event(id=event_id, format=Format.HEATS, **copied), [starts_at], now=now)
