"""Players without browsers, on real sockets. They know their game's seed, and so where the twins are."""

import asyncio
import json
import struct
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from websockets.asyncio.client import ClientConnection, connect

from game import rules
from tests.site import Site


@dataclass
class Seat:
    session: str
    room: str = ""
    run: str = ""
    seed: str = ""


@dataclass
class Crowd:
    players: int
    size: int = 2  # of their rooms. With 0 they get none
    duration_s: int = 1800
    # Or "bought". Booked ones are written straight into the ledger, which is quick but fails an audit.
    tickets: str = "booked"
    game_key: str = ""  # of their rooms, if not the first game
    event_in_s: int = 0  # if given, all are in a knockout that starts then


def seat_crowd(site: Site, players: int, **terms: Any) -> list[Seat]:
    command = [sys.executable, "-m", "benchmarks.seating", json.dumps(vars(Crowd(players, **terms)))]
    environment = site.environment | {"DJANGO_SETTINGS_MODULE": "fifsite.settings"}
    printed = subprocess.check_output(command, env=environment, cwd=Path(__file__).parents[1])
    return [Seat(**each) for each in json.loads(printed)]


async def open_socket(port: int, path: str, session: str = "") -> ClientConnection:
    return await connect(
        f"ws://127.0.0.1:{port}{path}",
        additional_headers={"Cookie": f"sessionid={session}"},
        proxy=None,
        compression=None,
        ping_interval=None,
        open_timeout=120,
    )


async def listen(port: int, room: str, session: str = "") -> "asyncio.Task[None]":
    """Hear a room's standings, as a player's page and a spectator's do, until the task is cancelled."""
    socket = await open_socket(port, f"/ws/live/?topic=room.{room}", session)

    async def drain() -> None:
        async with socket:
            async for _ in socket:
                pass

    return asyncio.create_task(drain())


class Player:
    socket: ClientConnection
    state: dict[str, Any]

    def __init__(self, seat: Seat) -> None:
        self.seat = seat

    async def sit(self, port: int) -> None:
        """Connect, and wait for the first deal."""
        self.socket = await open_socket(port, f"/ws/room/{self.seat.run}/", self.seat.session)
        while (await self.hear()).get("status") not in ("playing", "over"):
            pass

    async def hear(self) -> dict[str, Any]:
        frame = await self.socket.recv()
        if isinstance(frame, bytes):
            frame = frame[4 : 4 + struct.unpack_from(">I", frame)[0]]
        message: dict[str, Any] = json.loads(frame)
        if message["type"] == "state":
            self.state = message
        return message

    def best_move(self) -> dict[str, Any]:
        top, bottom = rules.deal(
            bytes.fromhex(self.seat.seed), *(self.state[name] for name in ("level", "attempt", "shuffles"))
        )
        drops = (
            {"type": "drop", "top": top.index(place), "bottom": slot}
            for slot, place in enumerate(bottom)
            if place in top
        )
        return next(drops, {"type": "shuffle"}) | {"turn": self.state["turn"]}

    async def move(self, move: dict[str, Any]) -> bool:
        """Whether the move was acknowledged. One that crossed with a time-out or a pause is not."""
        lives = self.state["lives"]
        await self.socket.send(json.dumps(move))
        while (answer := await self.hear())["type"] == "state":
            if answer["status"] == "over":
                return bool(move["type"] == "quit")
            if answer["status"] == "waiting":
                return False
            if answer["lives"] == lives and answer["turn"] > move.get("turn", answer["turn"]):
                return True
        if answer["code"] != "not_started":
            await self.hear()  # The state that follows any other refusal.
        return False
