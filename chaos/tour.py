"""Two players who go through every game in turn, for tickets and on real sockets.

They take their moves from the game's own bot, so a new game needs nothing here.
"""

import asyncio
import json
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from random import Random
from typing import Any
from uuid import UUID, uuid4

from django.db import DatabaseError, transaction
from django.test import Client
from django.utils import timezone
from websockets import WebSocketException

from benchmarks import crowd
from benchmarks.racers import Racer
from chaos.players import MINTING_S, MOVES_PER_SOCKET, PATIENCE_S, PAUSE_S, in_thread, newcomer
from engine import games
from engine.action.rules import INPUTS, controls_of
from engine.models import Mode, Result, Run
from engine.rules import QUIT, Move, Skill
from engine.runs import log
from game.potato import hosting
from rooms import joining, opening, starting
from rooms.models import Room
from wallet.chain.client import ChainError

SKILL = Skill("hard", 40)
DURATION_S = 30
# Between moves, whatever the bot would wait. The least keeps within a socket's rate.
LEAST_S, MOST_S = 0.3, 0.5


@dataclass
class Sitting:
    """What one player saw of one game."""

    room: UUID
    session: str
    player_id: int
    run: UUID | None = None  # A table has its runs only once it starts.
    # Each move, with the length that the log had before it was sent.
    acknowledged: list[tuple[int, Move]] = field(default_factory=list)
    race_inputs: int = 0  # which no server acknowledges
    is_over: bool = False


class Tour:
    def __init__(self, ports: list[int], seed: int) -> None:
        self.ports, self.chance = ports, Random(f"{seed}:tour")
        self.sittings: list[Sitting] = []
        self.is_closing = False
        self._keys = list(games.installed())
        self._begun = self.chance.randrange(len(self._keys))

    async def keep_playing(self) -> None:
        while not self.is_closing:
            self._begun += 1
            game_type = games.get(self._keys[self._begun % len(self._keys)])
            if pair := await self._seat(game_type):
                self.sittings += pair
                await asyncio.gather(*(self._play(each, game_type) for each in pair))

    async def _seat(self, game_type: games.GameType) -> list[Sitting]:
        while not self.is_closing:
            with suppress(DatabaseError, ChainError):
                return await in_thread(_seat, game_type)
            await asyncio.sleep(1)
        return []

    async def _play(self, sitting: Sitting, game_type: games.GameType) -> None:
        port = None
        while not sitting.is_over:
            with suppress(OSError, WebSocketException, DatabaseError):
                port = self.chance.choice([each for each in self.ports if each != port])
                if await in_thread(_has_begun, sitting):
                    await (self._fly if game_type.is_ticked else self._visit)(sitting, game_type, port)
            await asyncio.sleep(PAUSE_S)

    async def _fly(self, sitting: Sitting, game_type: games.GameType, port: int) -> None:
        racer = Racer(str(sitting.room), sitting.session)
        try:
            async with asyncio.timeout(self.chance.uniform(1, 3) * PATIENCE_S):
                await racer.fly(port)
        finally:
            sitting.race_inputs += racer.inputs

    async def _visit(self, sitting: Sitting, game_type: games.GameType, port: int) -> None:
        assert sitting.run is not None
        path = f"/ws/{game_type.key}/{sitting.room}/" if game_type.is_shared else f"/ws/room/{sitting.run}/"
        player, known = crowd.Player(crowd.Seat(sitting.session)), None
        async with asyncio.timeout(PATIENCE_S):
            player.socket = await crowd.open_socket(port, path, sitting.session)
        try:
            for _ in range(2 * self.chance.randint(*MOVES_PER_SOCKET)):
                known, move, wait_s = await in_thread(_plan, sitting.run, known, self.chance)
                await asyncio.sleep(min(max(wait_s, LEAST_S), MOST_S))
                await _ask(player, {"type": "sync"})
                state = player.state
                if state.get("status") == "over" or state.get("is_over"):
                    return
                if move and "turn" in state:
                    is_taken = await _ask(player, _written(move, state["turn"]))
                    if is_taken and move.kind != QUIT:
                        sitting.acknowledged.append((known.length, move))
        finally:
            player.socket.transport.abort()

    def acknowledged_by_game(self) -> dict[str, int]:
        """Of the games that were played to their end. For a race, the inputs that were sent."""
        counts = Counter(dict.fromkeys(self._keys, 0))
        for each in self.sittings:
            for key in Room.objects.filter(pk=each.room, status="finished").values_list(
                "game_key", flat=True
            ):
                counts[key] += len(each.acknowledged) + each.race_inputs
        return dict(counts)


def lost_moves(sittings: list[Sitting]) -> Iterator[str]:
    for each in sittings:
        if each.run is None:
            continue
        stored, after = log.moves_of(Run.objects.get(pk=each.run)), 0
        for length, move in each.acknowledged:
            later = range(max(length, after), len(stored))
            found = next((at for at in later if stored[at]._replace(at_ms=move.at_ms) == move), None)
            if found is None:
                yield f"Run {each.run} lacks the acknowledged move {move}."
            else:
                after = found + 1


def _seat(game_type: games.GameType) -> list[Sitting]:
    players, sittings, room_id = [newcomer(), newcomer()], [], uuid4()
    for player in players:
        (browser := Client()).force_login(player)
        sittings.append(Sitting(room_id, browser.cookies["sessionid"].value, player.pk))
    now = timezone.now()
    with transaction.atomic():
        if Mode.DUEL in game_type.modes:
            room = Room(id=room_id, game_key=game_type.key, mode=Mode.DUEL, tickets=1, wait_s=30)
            room.duration_s = max(DURATION_S, game_type.min_duration_s)
            opening.open_room(room, creator=players[0], now=now)
        else:
            hosting.host(table_id=room_id, player=players[0], tickets=1, minting_s=MINTING_S, now=now)
            joining.join_room(room_id=room_id, player=players[0], now=now)
        joining.join_room(room_id=room_id, player=players[1], now=now)
        for player in players:
            starting.get_ready(room_id=room_id, player=player, player_bytes=uuid4().bytes, now=now)
    return sittings


def _has_begun(sitting: Sitting) -> bool:
    """And not ended, which it notes."""
    room = Room.objects.get(pk=sitting.room)
    sitting.run = room.seats.get(player=sitting.player_id).run_id
    sitting.is_over = room.ended_at is not None or Result.objects.filter(run=sitting.run).exists()
    return sitting.run is not None and room.game.seed is not None and not sitting.is_over


def _plan(run_id: UUID, known: log.Log | None, chance: Random) -> tuple[log.Log, Move | None, float]:
    """The stored log, the bot's next move, and the seconds until that is due."""
    run = Run.objects.select_related("game").get(pk=run_id)
    known, game = log.read(run, known), run.game
    if game.started_at is None or known.is_sealed:
        return known, None, MOST_S
    rules, now_ms = game.game_type.rules, game.elapsed_ms(timezone.now())
    state = rules.advance(known.state, max(now_ms, known.at_ms))
    move = rules.bot_move(state, run.seat if game.game_type.is_shared else 0, SKILL, chance)
    return known, move, (move.at_ms - now_ms) / 1000 if move else MOST_S


def _written(move: Move, turn: int) -> dict[str, Any]:
    if move.kind == QUIT:
        return {"type": QUIT}
    args = {"controls": list(controls_of(move.args))} if move.kind == INPUTS else move.args
    return {"type": move.kind, "turn": turn, **args}


async def _ask(player: crowd.Player, message: dict[str, Any]) -> bool:
    """Return True if it was not refused. A socket answers in order, so a pong ends the answer."""
    is_taken = True
    async with asyncio.timeout(PATIENCE_S):
        await player.socket.send(json.dumps(message))
        await player.socket.send(json.dumps({"type": "ping"}))
        while (answer := await player.hear())["type"] != "pong":
            is_taken &= answer["type"] != "refused"
    return is_taken
