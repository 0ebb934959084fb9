"""Putting a tournament or a tour on the calendar."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from itertools import pairwise
from math import ceil
from uuid import NAMESPACE_URL, uuid5

from django.utils import timezone
from django.utils.translation import gettext as _

from core import locks
from core.refusals import Refusal, UsedForm
from engine import contests
from engine.stakes import switches
from rooms import opening
from tournaments import changes, formats
from tournaments.models import DailyHeats, Event, Format, Status, Tournament, TournamentSettings

MAX_TOURNAMENTS = 10
MAX_DISCOUNT_PERCENT = 25
MAX_TOUR_PERCENT = 90
MAX_OPEN_PER_CREATOR = 5
FURTHEST = timedelta(days=366)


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
    check_terms(event)
    _check_schedule(event, starts, now)
    coming = Event.objects.filter(creator=event.creator, status=Status.OPEN)
    if event.creator and not event.creator.is_staff and coming.count() >= MAX_OPEN_PER_CREATOR:
        raise Refusal(
            _("You have %d events coming. Wait until one starts, or call one off.") % MAX_OPEN_PER_CREATOR
        )
    if event.reclaim_s is None:
        event.reclaim_s = TournamentSettings.get_solo().reclaim_s
    event.starts_at, event.outages_counted_at = starts[0], now
    changes.save(event, due_at=now)
    Tournament.objects.bulk_create(
        Tournament(event=event, number=number, starts_at=at, outages_counted_at=max(now, at - changes.NOTICE))
        for number, at in enumerate(starts, 1)
    )
    return event


def schedule_daily_heats(now: datetime) -> None:
    """The next of each. Its id follows from its day, so one that staff called off is not made again."""
    for order in DailyHeats.objects.filter(is_active=True):
        starts_at = datetime.combine(timezone.localdate(now), order.at, timezone.get_default_timezone())
        if starts_at <= now:
            starts_at += timedelta(days=1)
        event_id = uuid5(NAMESPACE_URL, f"daily-heats:{order.pk}:{starts_at.date()}")
        is_on = switches.is_paid(order.game_type) or (order.is_free and order.game_type.modes)
        if is_on and not Event.objects.filter(pk=event_id).exists():
            names = ("title", "game_key", "tickets", "places", "wait_s", "duration_s")
            terms = {name: getattr(order, name) for name in names}
            create_event(Event(id=event_id, format=Format.HEATS, **terms), [starts_at], now=now)


def check_terms(event: Event) -> None:
    if not event.is_free:
        switches.check_paid(event.game_type)
    opening.check_stake(event.tickets)
    if event.places not in (fields := formats.STYLES[event.format].fields):
        raise Refusal(
            _("The format “%(format)s” takes %(least)d to %(most)d places.")
            % {"format": event.get_format_display(), "least": fields[0], "most": fields[-1]}
        )
    if event.duration_s not in opening.durations_s(event.game_type) or event.wait_s not in opening.WAITS_S:
        raise Refusal(_("Choose the times from those offered."))
    if not 1 <= event.size <= MAX_TOURNAMENTS:
        raise Refusal(_("A tour has 2 to %d tournaments.") % MAX_TOURNAMENTS)
    if event.discount_percent > MAX_DISCOUNT_PERCENT * event.is_tour:
        raise Refusal(_("Only a tour has a discount, of at most %d%%.") % MAX_DISCOUNT_PERCENT)
    if event.tour_percent > MAX_TOUR_PERCENT * event.is_tour:
        raise Refusal(_("Only a tour has a pot of its own, which takes at most %d%%.") % MAX_TOUR_PERCENT)


def _check_schedule(event: Event, starts: Sequence[datetime], now: datetime) -> None:
    if min(starts) <= now:
        raise Refusal(_("That start is in the past. Choose a later time."))
    if max(starts) > now + FURTHEST:
        raise Refusal(_("A start can be at most a year ahead."))
    # Play alone must fit. The time that players take to get ready can only make the next one wait.
    rounds = formats.most_rounds(event.style, event.places)
    for number, (earlier, later) in enumerate(pairwise(starts), 1):
        if later - earlier < timedelta(seconds=rounds * event.duration_s):
            raise Refusal(
                _(
                    "The schedule does not fit: tournament %(next)d must start at least %(minutes)d min "
                    "after tournament %(number)d, to leave time for its rounds."
                )
                % {"number": number, "next": number + 1, "minutes": ceil(rounds * event.duration_s / 60)}
            )
