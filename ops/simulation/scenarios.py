"""What simulated players do in each mode."""

from collections.abc import Callable
from functools import partial

from django.utils.timezone import localtime

from core.refusals import Refusal
from engine import games
from engine.bots.world import ROUNDS, World
from engine.entropy import new_id
from engine.games import GameType
from engine.models import Mode
from ops.simulation.events import tour, tournament
from players.models import Player
from pools import bots as pool_bots
from pools.models import Pool
from rooms import joining, opening, quick
from rooms.models import Room, Seeker
from rounds import bots as daily_bots
from rounds import days
from rounds.models import Play, Round, RoundSettings
from tournaments.models import Format


def duel(world: World, count: int) -> None:
    """A round of rooms, in which an odd player waits in vain, and one of quick matches."""
    players = world.players(count, tickets=4)
    for pair in world.groups(players, 2):
        _open(world, Room(mode=Mode.DUEL), pair)
    _play_out(world)
    for player in players:
        quick.seek(player=player, game_key=world.game_key, tickets=1, now=world.now)
    _play_out(world)


def multiplayer(world: World, count: int) -> None:
    players = world.players(count, tickets=3 * ROUNDS)
    for _ in range(ROUNDS):
        size = world.chance.randint(3, max(3, min(count, opening.max_seats(games.get(world.game_key)))))
        for group in world.groups(players, size):
            _open(world, Room(mode=Mode.MULTIPLAYER, size=size, reclaim_s=60), group)
        _play_out(world)


def pools(world: World, count: int) -> None:
    """A knockout, whose last three rounds have at most seven matches, and five spectators who bet on all."""
    spectators = world.players(5, tickets=7 * pool_bots.MAX_TICKETS)
    world.each_tick.append(lambda: pool_bots.back_open_matches(spectators, now=world.now))
    tournament(Format.KNOCKOUT, world, count)
    world.run_until(lambda: not Pool.objects.filter(paid_at=None).exists())


def daily(world: World, count: int) -> None:
    """Two rounds, the second with a service share. Staff close each while its last plays are running."""
    # A whole day lies ahead, at whatever hour the simulation runs.
    RoundSettings.objects.update_or_create(id=1, defaults={"daily_close": localtime(world.now).time()})
    players = world.players(count, tickets=ROUNDS)
    for _ in range(ROUNDS):
        today = days.current(world.game_key, now=world.now)
        for playing in (players, world.chance.sample(players, (count + 1) // 2)):
            world.run_until(lambda: not Play.objects.filter(outcome="").exists())
            for player in playing:
                daily_bots.take_a_turn(player, world.game_key, now=world.now)
        RoundSettings.objects.update(service_percent=world.chance.randint(1, 50))
        days.close_now(round_id=today.pk, now=world.now)
        world.run_until(lambda: Round.objects.filter(paid_at=None).count() == 1)


def _open(world: World, room: Room, players: list[Player]) -> None:
    room.id, room.tickets, room.wait_s = new_id(), world.chance.randint(1, 3), 60
    room.game_key = world.game_key
    room.duration_s = opening.nearest_duration_s(room.game_type, world.chance.choice([60, 180]))
    opening.open_room(room, creator=players[0], now=world.now)
    for player in players[1:]:
        joining.join_room(
            room_id=room.pk, player=player, player_bytes=world.chance.randbytes(16), now=world.now
        )


def _play_out(world: World) -> None:
    world.run_until(lambda: not (Seeker.objects.exists() or Room.objects.filter(ended_at=None).exists()))


Scenario = Callable[[World, int], None]
# Each with the mode that a game must have for it.
SCENARIOS: dict[str, tuple[Mode, Scenario]] = {
    "duel": (Mode.DUEL, duel),
    "multiplayer": (Mode.MULTIPLAYER, multiplayer),
    **{style.value: (Mode.TOURNAMENT, partial(tournament, style)) for style in Format},
    "tour": (Mode.TOUR, tour),
    "pools": (Mode.TOURNAMENT, pools),
    "daily": (Mode.DAILY, daily),
}


def scenarios_of(game_type: GameType) -> dict[str, Scenario]:
    fitting = {name: scenario for name, (mode, scenario) in SCENARIOS.items() if mode in game_type.modes}
    return {**game_type.scenarios, **fitting}


def modes() -> list[str]:
    return list(dict.fromkeys(name for each in games.installed().values() for name in scenarios_of(each)))


def find(mode: str, game_key: str | None) -> tuple[str, Scenario]:
    """The game and its scenario. Without a key, the first game that has the mode."""
    for game_type in games.installed().values():
        if game_key in (None, game_type.key) and mode in scenarios_of(game_type):
            return game_type.key, scenarios_of(game_type)[mode]
    raise Refusal(f"The game {game_key} has no mode {mode}.")
