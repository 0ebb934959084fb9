"""A socket to a ticked game. It passes inputs to the game's holder, and snapshots back."""

import asyncio
import json
import time
from abc import ABC, abstractmethod
from functools import cache
from typing import Any, Literal

from django.utils.translation import gettext_lazy as _
from pydantic import TypeAdapter

from core.refusals import Refusal
from engine import messages
from engine.games import GameType
from engine.models import Run
from engine.rules import QUIT
from engine.runs import log
from engine.sockets.consumer import BoardReady, Quit
from engine.sockets.guarded import GuardedSocket
from engine.sockets.live import in_database, not_started, refusal_of
from engine.ticks import chunks, holder
from engine.ticks.table import Input

# Without a snapshot, a socket soon asks whether the game has a holder, and then has it paused.
LOOK_AFTER_S, PAUSED_AFTER_S = 0.7, 1.3
CHECK_BOARDS_EVERY_S = 2  # in case a broadcast was lost
FOULS = {
    "too_early": _("That input is for a tick too far ahead."),
    "too_many": _("Too many inputs are waiting for their ticks."),
}


class Ping(messages.Message):
    type: Literal["ping"]
    sent: messages.Whole | None = None


@cache
def _messages_of(game_type: GameType) -> TypeAdapter[Any]:
    return messages.one_of(Ping, messages.Sync, BoardReady, Quit, *game_type.inputs)


class TickedSocket(GuardedSocket, ABC):
    run: Run
    seat: int | None = None
    _greeting: dict[str, Any] | None = None  # goes with the first state
    _watching: asyncio.Task[None] | None = None
    _heard_at = 0.0
    _is_waiting = True
    _is_over = False

    @abstractmethod
    def admit(self) -> None:
        """Set `run` and `seat`, or refuse. Runs on a database thread."""

    @abstractmethod
    def waits_for_boards_ms(self) -> int | None:
        """Count this board as ready, and return how long the start may still wait for others.

        None once the start is fixed. Runs on a database thread.
        """

    async def connect(self) -> None:
        await in_database(self.admit)
        game = self.run.game
        self.rules = chunks.rules_of(game)
        self._first = await in_database(self.run.first_state)
        setting = self.rules.setting(self._first)
        self._greeting, self._heard_at = {"setting": setting, "seat": self.seat}, time.monotonic()
        await self.join(self.run.group)
        await self.join(holder.group_of(game.uid))
        if self.seat is not None:
            await self.join(holder.group_of(game.uid, self.seat))
        self._watching = asyncio.create_task(self._watch())
        await self._wait_for_boards()

    async def disconnect(self, code: int) -> None:
        if self._watching:
            self._watching.cancel()

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        command, given = messages.parse(_messages_of(self.run.game.game_type), text_data), None
        if isinstance(command, Ping):
            await self.send_json({"type": "pong", **command.model_dump(include={"sent"}, exclude_none=True)})
        elif isinstance(command, messages.Input | Quit):
            if self.seat is None:
                raise Refusal(_("You are not playing."), code="not_playing")
            if self._is_over:
                raise refusal_of(self.run.game.game_type, "over")
            if self._is_waiting:
                raise not_started()
            given = (
                Input(0, QUIT, {})
                if isinstance(command, Quit)
                else Input(command.turn, command.type, command.args)
            )
        if self.seat is not None and not (self._is_over or self._is_waiting):
            await holder.signal(self.run.game.uid, self.seat, given)

    async def frame(self, event: dict[str, Any]) -> None:
        self._heard_at, self._is_waiting = time.monotonic(), False
        if self._is_over:
            return
        if event["is_over"] or self.seat in event["stopped"]:
            await self._send_state(json.loads(event["text"]) | {"status": "over"})
        elif self._greeting:
            await self._send_state(json.loads(event["text"]))
        else:
            await self.send(event["text"])

    async def foul(self, event: dict[str, Any]) -> None:
        foul = event["foul"]
        raise Refusal(FOULS[foul], code=foul) if foul in FOULS else refusal_of(self.run.game.game_type, foul)

    async def run_alarm(self, event: dict[str, Any]) -> None:
        silence_s = time.monotonic() - self._heard_at
        if self._is_waiting:
            if silence_s > CHECK_BOARDS_EVERY_S:
                await self._wait_for_boards()
        elif not self._is_over and silence_s > (PAUSED_AFTER_S if holder.is_here(self.run) else LOOK_AFTER_S):
            await self._look(is_unheard=silence_s > PAUSED_AFTER_S)

    async def clock_changed(self, event: dict[str, Any]) -> None:
        if self._is_waiting:
            await self._wait_for_boards()

    async def log_moved(self, event: dict[str, Any]) -> None:
        """Only the closing entry is broadcast."""
        if not self._is_over:
            await self._look()

    async def _watch(self) -> None:
        while not (self._is_over or self.closed):
            await asyncio.sleep(LOOK_AFTER_S)
            await self.dispatch({"type": "run.alarm"})

    async def _wait_for_boards(self) -> None:
        waiting_ms = await in_database(self.waits_for_boards_ms)
        self._heard_at, self._is_waiting = time.monotonic(), waiting_ms is not None
        if self._is_waiting:
            waiting = {"status": "waiting", "starts_in_ms": waiting_ms, "waits_for_boards": True}
            await self._send_state(holder.snapshot(self.rules, self._first) | waiting)
        else:
            holder.take_up(self.run)

    async def _look(self, *, is_unheard: bool = False) -> None:
        """See to it that the game has a holder, and tell the browser what no holder does."""
        stored = await in_database(log.read_cached, self.run)
        state = holder.snapshot(self.rules, stored.state)
        has_stopped = self.seat is not None and not self.rules.standing(stored.state, self.seat).playing
        if stored.is_sealed or has_stopped or self.rules.places(stored.state):
            await self._send_state(state | {"status": "over"})
            return
        holder.take_up(self.run)
        if is_unheard:
            await self._send_state(state | {"status": "waiting", "starts_in_ms": None, "paused": True})
            if self.seat is not None:
                await in_database(chunks.report_unheard, self.run.game_id)

    async def _send_state(self, content: dict[str, Any]) -> None:
        greeting, self._greeting = self._greeting or {}, None
        self._is_over = content["status"] == "over"
        await self.send_json(content | greeting)
