"""Ticking a game in real time, in the web process that holds its lease.

The tick waits for nothing. Storing, broadcasting and listening are tasks beside it.
"""

import asyncio
import json
import logging
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any
from uuid import UUID

from channels.db import DatabaseSyncToAsync
from django.db import DatabaseError
from django.utils import timezone

from core import live
from engine.models import Run
from engine.rules import Fold, TickedRules
from engine.runs import log
from engine.ticks import chunks
from engine.ticks.table import Input, Table

logger = logging.getLogger(__name__)

SNAPSHOT_EVERY = 2  # ticks
WAITING_EVERY_MS = 250
STORE_EVERY_S = 0.8
# Past either of these the game pauses, as its players cannot be playing it properly.
MAX_BEHIND_MS, MAX_UNSTORED_S = 1000, 2.5

# By game. The holders of this process, and their tasks, which begin by asking for the lease.
_holders: dict[UUID, "Holder"] = {}
_tasks: dict[UUID, asyncio.Task[None]] = {}
# Apart from the sockets' threads, so that a rush of connections delays no chunk.
_threads = ThreadPoolExecutor(2, "ticks")
_take = DatabaseSyncToAsync(chunks.take, thread_sensitive=False, executor=_threads)
_store = DatabaseSyncToAsync(chunks.store, thread_sensitive=False, executor=_threads)
_release = DatabaseSyncToAsync(chunks.release, thread_sensitive=False, executor=_threads)


def group_of(uid: UUID, name: object = "all") -> str:
    """Of all the game's sockets, of one seat's, or of its holder."""
    return f"ticks.{uid}.{name}"


def snapshot(rules: TickedRules[Any], state: Any) -> dict[str, Any]:
    at_ms = rules.standing(state).at_ms
    return {"type": "state", "turn": at_ms // rules.tick_ms, **rules.view(state, None, at_ms)}


def is_here(run: Run) -> bool:
    """Return True while this process holds the run's game, or is asking to."""
    return run.game.uid in _tasks


def take_up(run: Run) -> None:
    """Hold the run's game in this process, if no process does."""
    uid = run.game.uid
    if uid not in _tasks:
        _tasks[uid] = task = asyncio.create_task(_hold(run))
        task.add_done_callback(lambda _: _tasks.pop(uid))


async def signal(uid: UUID, seat: int, given: Input | None = None) -> None:
    """Pass a player's input, or a mere sign of life, to whichever process holds the game."""
    if holder := _holders.get(uid):
        holder.hear(seat, given)
    else:
        await live.send(group_of(uid, "holder"), {"type": "signal", "seat": seat, "input": given})


async def _hold(run: Run) -> None:
    try:
        if taken := await _take(run):
            await Holder(*taken).run()
    except Exception:
        logger.exception("%s could not be ticked. It will be taken up again.", run.game)


class Holder:
    def __init__(self, held: chunks.Held, stored: log.Log) -> None:
        self.held, self.uid, self.rules = held, held.game.uid, chunks.rules_of(held.game)
        self.log, log.holders[self.uid] = stored, self
        self.table = Table(self.rules, stored.state, len(held.run_ids))
        self._stopped = self.table.stopped  # as stored
        self._stored_at = time.monotonic()
        self._is_stalled = False
        self._is_store_due = asyncio.Event()
        self._outbox: dict[str, dict[str, Any]] = {}  # by group. A newer message replaces one that waits
        self._has_mail = asyncio.Event()

    def hear(self, seat: int, given: Input | None) -> None:
        if foul := self.table.hear(seat, given):
            self._refuse(seat, foul)

    async def run(self) -> None:
        layer, inbox = live.layer(), group_of(self.uid, "holder")
        channel = await layer.new_channel()
        _holders[self.uid] = self
        try:
            await layer.group_add(inbox, channel)
            async with asyncio.TaskGroup() as group:
                tasks = [
                    group.create_task(each) for each in (self._tick(), self._listen(channel), self._send())
                ]
                has_ended = await self._keep_storing()
                for task in tasks:
                    task.cancel()
            if has_ended:
                await live.send(group_of(self.uid), self._frame({"status": "over"}))
        finally:
            del _holders[self.uid]
            await layer.group_discard(inbox, channel)
            with suppress(DatabaseError):  # Then it runs out.
                await _release(self.held)

    async def _tick(self) -> None:
        table, tick_ms = self.table, self.rules.tick_ms
        while not table.is_over:
            now, game = timezone.now(), self.held.game
            now_ms, paused_ms, turn = game.elapsed_ms(now), game.paused_for_ms(now), table.turn
            self._is_stalled |= self._must_pause(now_ms)
            if self._is_stalled or paused_ms or now_ms < 0:
                left_ms = None if self._is_stalled else paused_ms or -now_ms
                waiting = {
                    "status": "waiting",
                    "starts_in_ms": left_ms,
                    "paused": bool(paused_ms or not left_ms),
                }
                self._post(group_of(self.uid), self._frame(waiting))
                await asyncio.sleep(min(left_ms or WAITING_EVERY_MS, WAITING_EVERY_MS) / 1000)
                continue
            while table.at_ms + tick_ms <= now_ms and not table.is_over:
                for seat, foul in table.tick():
                    self._refuse(seat, foul)
            if table.turn // SNAPSHOT_EVERY > turn // SNAPSHOT_EVERY:
                self._post(group_of(self.uid), self._frame({"status": "playing"}))
            await asyncio.sleep((tick_ms - game.elapsed_ms(timezone.now()) % tick_ms) / 1000)
        self._is_store_due.set()

    def _must_pause(self, now_ms: int) -> bool:
        """Bots can catch up. So only people pause a game, unless nothing can be stored."""
        if time.monotonic() - self._stored_at > MAX_UNSTORED_S:
            return True
        table = self.table
        is_behind = now_ms - table.at_ms > (MAX_BEHIND_MS if table.at_ms else chunks.MAX_LATE_START_MS)
        return is_behind and any(self.rules.is_steered(table.state, seat) for seat in table.seats)

    async def _keep_storing(self) -> bool:
        """Return True once the end is stored, and False if the lease is lost."""
        table = self.table
        while True:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._is_store_due.wait(), STORE_EVERY_S)
            moves, stopped, is_over, pause = table.cut_chunk(), table.stopped, table.is_over, self._is_stalled
            folded = Fold(self.rules, table.state, self.held.length + len(moves), table.at_ms)
            wake = stopped != self._stopped or is_over
            held = await _store(self.held, moves, table.at_ms, pause=pause, wake=wake)
            self.log = folded if held else self.log
            if held is None or is_over:
                return held is not None
            self.held, self._stopped, self._stored_at = held, stopped, time.monotonic()
            self._is_stalled &= not pause

    async def _listen(self, channel: str) -> None:
        while True:
            heard = await live.layer().receive(channel)
            self.hear(heard["seat"], heard["input"] and Input(*heard["input"]))

    async def _send(self) -> None:
        while await self._has_mail.wait():
            self._has_mail.clear()
            mail, self._outbox = self._outbox, {}
            for group, event in mail.items():
                await live.send(group, event)

    def _frame(self, fields: dict[str, Any]) -> dict[str, Any]:
        content = snapshot(self.rules, self.table.state) | {"heard": self.table.heard} | fields
        text = json.dumps(content, separators=(",", ":"))
        return {
            "type": "frame",
            "text": text,
            "stopped": self._stopped,
            "is_over": fields["status"] == "over",
        }

    def _refuse(self, seat: int, foul: str) -> None:
        self._post(group_of(self.uid, seat), {"type": "foul", "foul": foul})

    def _post(self, group: str, event: dict[str, Any]) -> None:
        self._outbox[group] = event
        self._has_mail.set()
