"""Bots that keep a tournament running, another open, and a tour going. Each leaves places for visitors."""

from datetime import datetime, timedelta

from core import deadlines
from engine import entropy
from engine.models import Strength
from tournaments.bots import EVENT_BOTS
from tournaments.creating import create_event
from tournaments.demo_titles import NAMES
from tournaments.models import Event, Status

FIRST_AFTER = timedelta(seconds=25)
# A little less than the three rounds of a cup take, so that one is always running and seldom two.
EVERY = timedelta(seconds=105)


def keep_alive(now: datetime) -> None:
    live = Event.objects.filter(is_demo=True, status__in=[Status.OPEN, Status.RUNNING])
    cups = live.filter(size=1)
    if not cups.filter(status=Status.OPEN).exists():
        _create(Event(places=8, bots_up_to=6), "Cup", [now + (EVERY if cups.exists() else FIRST_AFTER)], now)
    if not live.filter(size__gt=1).exists():
        tour = Event(places=4, bots_up_to=3, tour_percent=30, discount_percent=10)
        _create(tour, "Tour", [now + 2 * FIRST_AFTER + number * EVERY for number in range(3)], now)


def _create(event: Event, kind: str, starts: list[datetime], now: datetime) -> None:
    event.id, event.title = entropy.new_id(), f"{entropy.source.choice(list(NAMES))} {kind}"
    event.is_demo, event.bots_wanted = True, Strength.EASY
    event.wait_s = event.duration_s = event.reclaim_s = 30
    create_event(event, starts, now=now)
    deadlines.wake(EVENT_BOTS, event.pk, at=now)
