"""Simulated tournaments and tours."""

import time
from collections.abc import Iterator
from datetime import datetime, timedelta
from statistics import median

from engine.bots.world import World
from engine.entropy import new_id
from rooms import opening
from tournaments import history, swiss, terms
from tournaments.creating import create_event
from tournaments.models import Event, Format, Slot, Tournament
from tournaments.style import Lineup
from tournaments.subscribing import subscribe
from wallet.amounts import UNIT

# In an arena, one in so many joins after the start.
ONE_LATE_IN = 8
LATE_BY = timedelta(seconds=20)


def tournament(style: Format, world: World, count: int) -> None:
    event = Event(format=style, places=count)
    if style == Format.SWISS:
        event.rounds = min((count - 1).bit_length() + 1, swiss.most_rounds(count))
    _hold(world, event)
    played = event.tournaments.get()
    if style == Format.SWISS:
        world.figures["slowest_pairing_ms"] = round(1000 * max(_pairing_times_s(played)))
    if style == Format.ARENA:
        world.figures["median_wait_ms"] = round(1000 * median([*_waits_s(played)] or [0]))


def tour(world: World, count: int) -> None:
    """Three knockouts, due so close together that each has to wait for the one before."""
    _hold(world, Event(places=count, size=3, tour_percent=30, discount_percent=10))


def _hold(world: World, event: Event) -> None:
    event.id, event.title, event.wait_s = new_id(), "Simulation", 30
    event.game_key = world.game_key
    event.duration_s = opening.nearest_duration_s(event.game_type, 30)
    if event.style.is_timed:
        event.arena_s = next(seconds for seconds in terms.ARENAS_S if seconds >= 2 * event.duration_s)
    terms.check(event)
    apart = event.longest_tournament * event.duration_s / event.longest_round.total_seconds()
    starts = [world.now + timedelta(seconds=10) + number * apart for number in range(event.size)]
    create_event(event, starts, now=world.now)
    players = world.players(event.places, tickets=event.most_units // UNIT)
    punctual = len(players) - len(players) // ONE_LATE_IN * event.style.is_timed
    # The longest steps in which bots still get ready in time, since each reads every live log.
    # An arena's waits are measured, so its steps are short.
    step = timedelta(seconds=1 if event.style.is_timed else event.wait_s - 1)
    for number, player in enumerate(players):
        if number == punctual:
            world.run_until(lambda: world.now >= starts[0] + LATE_BY, step)
        up_front = event.is_tour and world.chance.random() < 0.5
        subscribe(event_id=event.pk, player=player, up_front=up_front, now=world.now)
    world.run_until(lambda: not Event.objects.filter(ended_at=None).exists(), step)


def _pairing_times_s(played: Tournament) -> Iterator[float]:
    """Of reading the results and drawing each round again, by the real clock."""
    for draw in played.draws.all():
        began = time.perf_counter()
        played.event.style.next_round(Lineup.of(draw.field, draw.free), history.of(played)[: draw.round])
        yield time.perf_counter() - began


def _waits_s(played: Tournament) -> Iterator[float]:
    """From the end of each player's match to the call to their next, by the simulation's clock."""
    ended_at = dict[int, datetime]()
    slots = Slot.objects.filter(match__tournament=played, match__room__isnull=False)
    for seed, called_at, over_at in slots.values_list(
        "seed", "match__room__created_at", "match__room__ended_at"
    ):
        if seed in ended_at:
            yield (called_at - ended_at[seed]).total_seconds()
        ended_at[seed] = over_at or called_at
