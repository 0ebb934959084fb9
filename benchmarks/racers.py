"""Racers without browsers, on real sockets. They fly as a bot would, from the snapshots alone."""

import asyncio
import json
import time
from typing import Any

from websockets.asyncio.client import ClientConnection

from benchmarks.crowd import open_socket
from race.rules import actions, pilot
from race.rules.course import lay_out
from race.rules.state import Bolt, Gear, Race, Wizard

PING_EVERY_S = 1
LEVEL = 3


class Racer:
    socket: ClientConnection
    seat: int

    def __init__(self, room: str, session: str) -> None:
        self.room, self.session = room, session
        self.state: dict[str, Any] = {}
        self.refusals: list[str] = []
        self.inputs = 0
        # For each snapshot of play: its turn, when it came by the wall clock, and its size.
        self.snapshots: list[tuple[int, float, int]] = []

    async def fly(self, port: int) -> None:
        """Until the race is over. Raises if the connection is lost."""
        self.socket = await open_socket(port, f"/ws/race/{self.room}/", self.session)
        pinged_at = 0.0
        async with self.socket:
            while self.state.get("status") != "over":
                self._hear(await self.socket.recv(), time.time())
                if time.monotonic() - pinged_at > PING_EVERY_S:
                    pinged_at = time.monotonic()
                    await self.socket.send(json.dumps({"type": "ping", "sent": int(1000 * pinged_at)}))
                if self._is_new and (chosen := self._choose()):
                    self.inputs += 1
                    await self.socket.send(json.dumps(chosen))
                await asyncio.sleep(0)

    def _hear(self, frame: str | bytes, at: float) -> None:
        message = json.loads(frame)
        self._is_new = message.get("status") == "playing"
        if message["type"] == "refused":
            self.refusals.append(message["code"])
        elif message["type"] == "state":
            self.state = message
        if setting := message.get("setting"):
            self.seat, gear = message["seat"], tuple(Gear(**each) for each in setting["gear"])
            self.race = Race(lay_out(setting["course"]), gear, setting["lanes"], setting["start"], [])
        if self._is_new:
            self.snapshots.append((message["turn"], at, len(frame)))

    def _choose(self) -> dict[str, Any] | None:
        race, state = self.race, self.state
        race.wizards = [Wizard(*each) for each in state["wizards"]]
        race.bolts = tuple(Bolt(*each) for each in state["bolts"])
        for race.tick in (state["turn"], state["turn"] + 1):
            if (action := pilot.choose(race, self.seat, LEVEL)) and not actions.foul_of(
                race, self.seat, action
            ):
                aim = {"slot": action.slot, "target": action.target} if action.kind == "cast" else {}
                return {"type": action.kind, "turn": race.tick, **aim}
        return None
