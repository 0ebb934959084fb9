"""Requests queue for a thread, so that a rush on the pages slows pages and not the moves.

Each running thread takes the interpreter's lock from the sockets, so a lane runs one page at a time.
"""

import asyncio
import time
from collections.abc import AsyncIterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, nullcontext
from functools import cache
from typing import Any

from channels.db import database_sync_to_async
from django.conf import settings
from django.http.cookie import parse_cookie
from django.utils import timezone

from engine import capacity
from players import delays

# A page that takes longer is waiting for something, such as a lock, and need not hold up the next.
TURN_S = 0.2
# While the process is strained, visitors without a session get one part in five of a lane's time.
REST_FACTOR = 4
MAX_WAIT_S = 20
# Refreshes of a page's header let pages go first. Many are never needed, as their player moves on meanwhile.
HEADERS_IN_QUEUE = 8
# A player who waits longer than this has been delayed, and deadlines allow for that.
DELAY_S = 0.5
# A note runs out before the longest wait does, so it is renewed.
NOTES_AFTER_S = 0, 20, 40
GAME_PATHS = ("/rooms/", "/potato/", "/runs/")
PASSWORD_PATHS = ("/accounts/signup/", "/accounts/login/", "/accounts/password/", "/accounts/reauthenticate/")
HEADER_PATH = "/own-parts/"  # the purse, the bell and the toasts of any page
CHAIN_PATHS = ("/wallet/", "/dao/", "/chain/")  # the last is for games that have contracts

_notes: set["asyncio.Task[None]"] = set()


class TooBusy(Exception):
    pass


class Lane:
    """A queue with threads of its own, each of which keeps its database connection."""

    def __init__(self, name: str, threads: int) -> None:
        self._turn = asyncio.Lock()
        self._waiting_since: dict[object, float] = {}
        # The thread used last is used next, so the others start only if they are needed.
        self._idle = asyncio.LifoQueue[ThreadPoolExecutor]()
        for _ in range(threads):
            self._idle.put_nowait(ThreadPoolExecutor(1, name))

    def longest_wait_s(self) -> float:
        now = time.monotonic()
        return now - next(iter(self._waiting_since.values()), now)

    @asynccontextmanager
    async def thread(
        self, session_key: str | None, max_wait_s: float, *, gives_way: bool = False
    ) -> AsyncIterator[ThreadPoolExecutor]:
        """After a request that `gives_way`, the lane rests if the process is strained."""
        try:
            async with asyncio.timeout(max_wait_s), noting_delay(session_key):
                thread = await self._take_turn()
        except TimeoutError:
            _note_delay(session_key)  # Their time to try again counts from the refusal.
            raise TooBusy from None
        end_turn_once = cache(self._turn.release)
        loop = asyncio.get_running_loop()
        timer, began = loop.call_later(TURN_S, end_turn_once), loop.time()
        try:
            yield thread
        finally:
            timer.cancel()
            self._idle.put_nowait(thread)
            if gives_way and capacity.load.is_strained:
                loop.call_later(REST_FACTOR * min(loop.time() - began, TURN_S), end_turn_once)
            else:
                end_turn_once()

    async def _take_turn(self) -> ThreadPoolExecutor:
        self._waiting_since[place := object()] = time.monotonic()
        try:
            await self._turn.acquire()
            try:
                return await self._idle.get()
            except asyncio.CancelledError:
                self._turn.release()
                raise
        finally:
            del self._waiting_since[place]


class Lanes:
    def __init__(self) -> None:
        self.pages = Lane("pages", 8)
        # Reading without a session. A flood of that must not keep players waiting, or count as their wait.
        self.readers = Lane("readers", 8)
        # A late Ready costs its player a fee, and on a game's page their clock may be running.
        self.ready, self.games = Lane("ready", 4), Lane("games", 4)
        # These wait for something else, and could tie up every thread and database connection.
        self.passwords, self.chain, self.pictures = (
            Lane("passwords", 3),
            Lane("chain", 4),
            Lane("pictures", 2),
        )
        self._headers = asyncio.Semaphore(HEADERS_IN_QUEUE)

    def longest_wait_s(self) -> float:
        """Of the players' requests that wait only because the process is busy."""
        return max(lane.longest_wait_s() for lane in (self.pages, self.ready, self.games))

    @asynccontextmanager
    async def thread_for(self, scope: Any) -> AsyncIterator[ThreadPoolExecutor]:
        """Raises TooBusy if the request has waited too long."""
        headers = dict(scope["headers"])
        key = parse_cookie(headers.get(b"cookie", b"").decode("latin-1")).get(settings.SESSION_COOKIE_NAME)
        lane = self._choose(scope, may_be_playing=bool(key) and b"x-live" not in headers)
        is_reader = not key and scope["method"] in ("GET", "HEAD")
        if is_reader and lane is self.pages:
            lane = self.readers
        max_wait_s = MAX_WAIT_S * (3 if lane in (self.ready, self.games, self.passwords) else 1)
        async with (
            self._after_pages() if scope["path"] == HEADER_PATH and not is_reader else nullcontext(),
            noting_delay(key if lane is self.ready else None),
            lane.thread(key, max_wait_s, gives_way=is_reader) as thread,
        ):
            yield thread

    @asynccontextmanager
    async def _after_pages(self) -> AsyncIterator[None]:
        try:
            async with asyncio.timeout(2 * MAX_WAIT_S):
                await self._headers.acquire()
        except TimeoutError:
            raise TooBusy from None
        try:
            yield
        finally:
            self._headers.release()

    def _choose(self, scope: Any, *, may_be_playing: bool) -> Lane:
        path = scope["path"]
        if may_be_playing and path.startswith(GAME_PATHS):
            return self.ready if path.endswith("/ready/") else self.games
        if scope["method"] == "POST" and path.startswith(PASSWORD_PATHS):
            return self.passwords
        if path.startswith(CHAIN_PATHS):
            return self.chain
        return self.pictures if path.startswith(("/pictures/", "/previews/")) else self.pages


@asynccontextmanager
async def noting_delay(session_key: str | None) -> AsyncIterator[None]:
    """If the block is slow, note that the session's player is delayed, without waiting for its end."""
    loop, times_s = asyncio.get_running_loop(), NOTES_AFTER_S if session_key else ()
    timers = [loop.call_later(DELAY_S + after_s, _note_delay, session_key) for after_s in times_s]
    try:
        yield
    finally:
        for timer in timers:
            timer.cancel()


def _note_delay(session_key: str | None) -> None:
    """A process that is behind excuses everyone, and can do without the work."""
    if session_key and not capacity.load.is_behind:
        task = asyncio.create_task(database_sync_to_async(delays.note)(session_key, now=timezone.now()))
        _notes.add(task)
        task.add_done_callback(_notes.discard)
