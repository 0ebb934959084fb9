"""Players on real sockets, who note each acknowledged move and reconnect to whichever process is up."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from itertools import cycle
from random import Random
from typing import Any, TypeVar
from uuid import UUID, uuid4

from channels.db import DatabaseSyncToAsync
from django.db import DatabaseError
from django.test import Client
from django.utils import timezone
from websockets import WebSocketException

from benchmarks import crowd, seating
from engine import games
from engine.bots import hiring
from engine.models import Strength
from engine.runs.starting import start_run
from game.highscore.entering import enter
from game.potato import hosting
from game.potato.models import Table
from players.models import Player
from rooms.bots import ask_for_bots
from rounds import days, plays
from wallet.amounts import UNIT
from wallet.chain.client import ChainError

T = TypeVar("T")
PAUSE_S = 0.35
# A browser gives up on a silent socket after as long.
PATIENCE_S = 5
# Few, so that players must connect during every fault.
MOVES_PER_SOCKET = (3, 12)
MINTING_S = min(hosting.MINTING_S)


async def in_thread(function: Callable[..., T], *args: Any, **kwargs: Any) -> T:
    return await DatabaseSyncToAsync(function, thread_sensitive=False)(*args, **kwargs)


def newcomer() -> Player:
    player = Player.objects.create(username=f"p{uuid4().hex[:16]}", adult_since=timezone.now())
    hiring.provide([player], UNIT, now=timezone.now(), spare_units=0)
    return player


@dataclass
class Notes:
    """What one player saw of one run."""

    run: UUID
    acknowledged: list[dict[str, Any]] = field(default_factory=list)
    dealt_at: list[datetime] = field(default_factory=list)
    over_at: datetime | None = None


class Players:
    def __init__(self, ports: list[int], seed: int, duration_s: int) -> None:
        self.ports, self.seed, self.duration_s = ports, seed, duration_s
        self.notes: list[Notes] = []
        self.is_closing = False

    async def keep_playing(self, table: int, *, seats: int) -> None:
        """One game after another: a room, or for one seat High Score and the Daily Round in turn."""
        chance = Random(f"{self.seed}:{table}")
        paths = cycle(["highscore", "daily"] if seats == 1 else ["room"])
        while not self.is_closing:
            try:
                seated = await in_thread(self._seat, path := next(paths), seats)
            except (DatabaseError, ChainError):
                await asyncio.sleep(1)
                continue
            await asyncio.gather(*(self._play(each, path, Random(chance.random())) for each in seated))

    async def keep_hosting(self) -> None:
        """Hot Potato for bots, more often than the demo has it."""
        while not self.is_closing:
            with suppress(DatabaseError, ChainError):
                await in_thread(self._host)
            await asyncio.sleep(1)

    def _host(self) -> None:
        if not Table.objects.filter(wait_s=MINTING_S, ended_at=None).exists():
            host, now = newcomer(), timezone.now()
            table = hosting.host(table_id=uuid4(), player=host, tickets=1, minting_s=MINTING_S, now=now)
            ask_for_bots(room=table, player=host, strength=Strength.EASY, now=now)

    def _seat(self, path: str, seats: int) -> list[crowd.Seat]:
        if seats > 1:
            rows: Any = seating.make(crowd.Crowd(seats, seats, self.duration_s, "bought"))
            return [crowd.Seat(**row) for row in rows]
        player, browser, now = newcomer(), Client(), timezone.now()
        browser.force_login(player)
        if path == "daily":
            key = games.default_key()
            number = days.current(key, now=now).number
            days.buy(game_key=key, number=number, player=player, tickets=1, once=uuid4(), now=now)
            run = plays.begin(game_key=key, player=player, run_id=uuid4(), now=now)
        else:
            run = enter(player=player, tickets=1, run_id=uuid4(), now=now)
        seed = start_run(run_id=run.pk, player_bytes=uuid4().bytes, now=timezone.now()).game.seed
        return [crowd.Seat(browser.cookies["sessionid"].value, "", str(run.pk), bytes(seed or b"").hex())]

    async def _play(self, seat: crowd.Seat, path: str, chance: Random) -> None:
        self.notes.append(notes := Notes(UUID(seat.run)))
        player, quit_after = crowd.Player(seat), self.duration_s / PAUSE_S if path != "room" else None
        silent_port = None
        while notes.over_at is None:
            with suppress(OSError, WebSocketException):
                async with asyncio.timeout(PATIENCE_S):
                    # As a proxy would. A process that is still starting listens, but does not answer.
                    port = silent_port = chance.choice([each for each in self.ports if each != silent_port])
                    player.socket = await crowd.open_socket(port, f"/ws/{path}/{seat.run}/", seat.session)
                silent_port = None
                try:
                    await self._visit(player, notes, chance.randint(*MOVES_PER_SOCKET), quit_after)
                finally:
                    player.socket.transport.abort()
            await asyncio.sleep(PAUSE_S)

    async def _visit(self, player: crowd.Player, notes: Notes, moves: int, quit_after: float | None) -> None:
        await _wait_for_deal(player)
        for _ in range(moves):
            if player.state["status"] == "over":
                notes.over_at = timezone.now()
                return
            notes.dealt_at.append(timezone.now())
            await asyncio.sleep(PAUSE_S)
            has_had_enough = self.is_closing or (quit_after and len(notes.acknowledged) > quit_after)
            move = {"type": "quit"} if has_had_enough else player.best_move()
            async with asyncio.timeout(PATIENCE_S):
                is_acknowledged = await player.move(move)
            if not is_acknowledged:
                return  # The game may be paused. The next socket will say.
            if not has_had_enough:
                notes.acknowledged.append(move)


async def _wait_for_deal(player: crowd.Player) -> None:
    """Sit out a countdown or a pause, for as long as the server says that it lasts."""
    starts_in_ms = 0
    while True:
        async with asyncio.timeout(PATIENCE_S + starts_in_ms / 1000):
            message = await player.hear()
        if message.get("status") in ("playing", "over"):
            return
        starts_in_ms = message.get("starts_in_ms") or 0
