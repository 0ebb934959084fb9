"""What simulated players do in each mode."""

from collections.abc import Callable
from datetime import timedelta
from functools import partial

from arcade.daily import rounds
from arcade.daily import sparring as daily_bots
from arcade.models import ArcadeSettings, Play, Pool, Round, Table
from arcade.pools import sparring as pool_bots
from arcade.potato import minting
from arcade.potato import sparring as potato_bots
from arcade.potato.models import MOST_PLAYERS
from fifsite.simulation.world import World
from game.entropy import new_id
from game.highscore.entering import enter
from game.models import Entry, Mode
from game.runs.starting import start_run
from players.models import Player
from rooms import joining, opening, quick
from rooms.models import Room, Seeker
from tournaments.creating import check_terms, create_event
from tournaments.models import Event, Format
from tournaments.subscribing import subscribe
from wallet.amounts import UNIT

ROUNDS = 2


def high_score(world: World, count: int) -> None:
    players = world.players(count, tickets=3 * ROUNDS)
    for _ in range(ROUNDS):
        for player in players:
            run = enter(player=player, tickets=world.chance.randint(1, 3), run_id=new_id(), now=world.now)
            start_run(run_id=run.pk, player_bytes=world.chance.randbytes(16), now=world.now)
        world.run_until(lambda: not Entry.objects.filter(outcome="").exists())


def duel(world: World, count: int) -> None:
    """A round of rooms, in which an odd player waits in vain, and one of quick matches."""
    players = world.players(count, tickets=4)
    for pair in world.groups(players, 2):
        _open(world, Room(mode=Mode.DUEL), pair)
    _play_out(world)
    for player in players:
        quick.seek(player=player, tickets=1, now=world.now)
    _play_out(world)


def multiplayer(world: World, count: int) -> None:
    players = world.players(count, tickets=3 * ROUNDS)
    for _ in range(ROUNDS):
        size = world.chance.randint(3, max(3, min(count, 50)))
        for group in world.groups(players, size):
            _open(world, Room(mode=Mode.MULTIPLAYER, size=size, reclaim_s=60), group)
        _play_out(world)


def tournament(style: Format, world: World, count: int) -> None:
    _hold(world, Event(format=style, places=count))


def tour(world: World, count: int) -> None:
    """Three knockouts, due so close together that each has to wait for the one before."""
    _hold(world, Event(places=count, size=3, tour_percent=30, discount_percent=10))


def pools(world: World, count: int) -> None:
    """A knockout, whose last three rounds have at most seven matches, and five spectators who bet on all."""
    world.spectators = world.players(5, tickets=7 * pool_bots.MOST_TICKETS)
    tournament(Format.KNOCKOUT, world, count)
    world.run_until(lambda: not Pool.objects.filter(paid_at=None).exists())


def daily(world: World, count: int) -> None:
    """Two rounds, the second with a service share. Staff close each while its last plays are running."""
    players = world.players(count, tickets=ROUNDS)
    for _ in range(ROUNDS):
        today = rounds.current(now=world.now)
        for playing in (players, world.chance.sample(players, (count + 1) // 2)):
            world.run_until(lambda: not Play.objects.filter(outcome="").exists())
            for player in playing:
                daily_bots.take_a_turn(player, now=world.now)
        ArcadeSettings.objects.update(service_percent=world.chance.randint(1, 50))
        rounds.close_now(number=today.number, now=world.now)
        world.run_until(lambda: Round.objects.filter(paid_at=None).count() == 1)


def potato(world: World, count: int) -> None:
    """A player who is left over waits in vain."""
    players = world.players(count, tickets=6 * ROUNDS)
    for _ in range(ROUNDS):
        for group in world.groups(players, world.chance.randint(2, max(2, min(count, MOST_PLAYERS)))):
            price = world.chance.randint(1, 2)
            table = minting.host(
                table_id=new_id(),
                player=group[0],
                tickets=price,
                hands=world.chance.randint(1, 3),
                minting_s=30,
                now=world.now,
            )
            for player in group:
                potato_bots.sit_down(table, player, now=world.now)
        world.run_until(lambda: not Table.objects.filter(ended_at=None).exists())


def _hold(world: World, event: Event) -> None:
    event.id, event.title, event.wait_s, event.duration_s = new_id(), "Simulation", 30, 30
    check_terms(event)
    apart = event.longest_tournament * event.duration_s / event.longest_round.total_seconds()
    starts = [world.now + timedelta(seconds=10) + number * apart for number in range(event.size)]
    create_event(event, starts, now=world.now)
    for player in world.players(event.places, tickets=event.most_units // UNIT):
        up_front = event.is_tour and world.chance.random() < 0.5
        subscribe(event_id=event.pk, player=player, up_front=up_front, now=world.now)
    # The longest steps in which bots still get ready in time, since each reads every live log.
    world.run_until(
        lambda: not Event.objects.filter(ended_at=None).exists(), timedelta(seconds=event.wait_s - 1)
    )


def _open(world: World, room: Room, players: list[Player]) -> None:
    room.id, room.tickets, room.wait_s = new_id(), world.chance.randint(1, 3), 60
    room.duration_s = world.chance.choice([60, 180])
    opening.open_room(room, creator=players[0], now=world.now)
    for player in players[1:]:
        joining.join_room(
            room_id=room.pk, player=player, player_bytes=world.chance.randbytes(16), now=world.now
        )


def _play_out(world: World) -> None:
    world.run_until(lambda: not (Seeker.objects.exists() or Room.objects.filter(ended_at=None).exists()))


SCENARIOS: dict[str, Callable[[World, int], None]] = {
    "highscore": high_score,
    "duel": duel,
    "multiplayer": multiplayer,
    **{style.value: partial(tournament, style) for style in Format},
    "tour": tour,
    "pools": pools,
    "daily": daily,
    "potato": potato,
}
