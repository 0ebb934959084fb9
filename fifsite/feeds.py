"""Rendering a page's shared parts once for each change, and sending them to its sockets in this process."""

import asyncio
import json
import logging
import time
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass

from channels.db import DatabaseSyncToAsync

from core import live, parts
from core.parts import Rendering
from engine import capacity

logger = logging.getLogger(__name__)

# One change often comes as several pieces of news.
GATHER_S = 0.05
MIN_REST_S, BUSY_REST_S = 0.2, 0.5
# A feed rests this many times as long as its last round took, so that a busy process renders less often.
REST_FACTOR = 1.5
# For standings, which never stop coming.
SLOW_REST_S = 3
# For lost news, and for what time alone changes.
MAX_REST_S = 30
# So many followers give a page a thread that pages with one follower each cannot fill.
CROWD = 10
# Moves are served between so many writes to followers.
SENDS_AT_ONCE = 16
# When a whole page has to be fetched again, its followers spread that over this time for each of them.
SPREAD_MS = 20

_threads = {is_crowd: ThreadPoolExecutor(1, "feed") for is_crowd in (False, True)}
_feeds: dict[tuple[str, str], "Feed"] = {}


@dataclass
class Follower:
    send: Callable[[str], Awaitable[None]]  # to its socket
    number: int | None  # of the rendering that its page shows
    has_pieces: bool = False  # that rendering came over the socket, so a change can refer to it


class Feed:
    """It renders nothing until there is news, since its first follower has only just got the page."""

    def __init__(self, page: str, topics: set[str]) -> None:
        # Its task inherits the language of the socket that made it.
        self.page, self.key, self.topics = page, parts.key_of(page), topics
        self.followers: dict[str, Follower] = {}  # by their channels
        self.shown: Rendering | None = None
        self._due_at = time.monotonic() + MAX_REST_S
        self._sooner, self._is_listening = asyncio.Event(), asyncio.Event()
        self._task = asyncio.create_task(self._run())

    async def add(self, channel: str, follower: Follower, topics: set[str], since: float) -> None:
        self.followers[channel] = follower
        await self._is_listening.wait()
        if self.shown:
            if follower.number != self.shown.number:
                await self._send(follower, self._message(self.shown, None))
        elif topics != self.topics or await live.layer().changed_since(_groups(topics), since):
            self._render_in(0)

    def remove(self, channel: str) -> None:
        self.followers.pop(channel, None)
        if not self.followers and _feeds.get(self.key) is self:
            del _feeds[self.key]
            parts.latest.pop(self.key, None)
            self._task.cancel()

    def _render_in(self, delay_s: float) -> None:
        if (due_at := time.monotonic() + delay_s) < self._due_at:
            self._due_at = due_at
            self._sooner.set()

    async def _run(self) -> None:
        layer = live.layer()
        channel, joined = await layer.new_channel(), set[str]()
        hearing = asyncio.create_task(self._hear(channel))
        try:
            while True:
                for group in set(_groups(self.topics)) - joined:
                    joined.add(group)
                    await layer.group_add(group, channel)
                self._is_listening.set()
                await self._wait_until_due()
                began = time.monotonic()
                self._due_at = began + MAX_REST_S
                await self._round()
                rest_s = BUSY_REST_S if capacity.load.is_busy else MIN_REST_S
                await asyncio.sleep(max(rest_s, REST_FACTOR * (time.monotonic() - began)))
        finally:
            hearing.cancel()
            for group in joined:
                await layer.group_discard(group, channel)

    async def _hear(self, channel: str) -> None:
        while True:
            event = await live.layer().receive(channel)
            self._render_in(GATHER_S if event["is_change"] else SLOW_REST_S)

    async def _wait_until_due(self) -> None:
        while (left_s := self._due_at - time.monotonic()) > 0:
            self._sooner.clear()
            with suppress(TimeoutError):
                async with asyncio.timeout(left_s):
                    await self._sooner.wait()

    async def _round(self) -> None:
        thread = _threads[len(self.followers) >= CROWD]
        try:
            fresh = await DatabaseSyncToAsync(parts.render, thread_sensitive=False, executor=thread)(
                self.page
            )
        except Exception:
            logger.exception("The shared parts of a page could not be rendered. They will be tried again.")
            self._render_in(SLOW_REST_S)
            return
        before, self.shown = self.shown, fresh
        parts.latest[self.key] = fresh
        if fresh.topics - self.topics:
            self.topics |= fresh.topics
            self._render_in(0)  # Once it listens to those too.
        behind = {channel: each for channel, each in self.followers.items() if each.number != fresh.number}
        if behind:
            whole, change = self._message(fresh, None), self._message(fresh, before)
            for count, (channel, follower) in enumerate(behind.items(), 1):
                if self.followers.get(channel) is follower:
                    await self._send(follower, change if follower.has_pieces else whole)
                if count % SENDS_AT_ONCE == 0:
                    await asyncio.sleep(0)

    def _message(self, fresh: Rendering, before: Rendering | None) -> str:
        content = {
            "type": "parts",
            "number": fresh.number,
            "after": before and before.number,
            "pieces": edits(before.pieces if before else [], fresh.pieces),
            "spread_ms": SPREAD_MS * (len(self.followers) - 1),
        }
        return json.dumps(content, ensure_ascii=False)

    async def _send(self, follower: Follower, text: str) -> None:
        assert self.shown is not None
        follower.number, follower.has_pieces = self.shown.number, True
        try:
            await follower.send(text)
        except Exception:  # Such as a socket that has just closed. The others must still get theirs.
            follower.number, follower.has_pieces = None, False


def of(page: str, topics: set[str]) -> Feed:
    if (key := parts.key_of(page)) not in _feeds:
        _feeds[key] = Feed(page, topics)
    return _feeds[key]


def edits(old: list[str], new: list[str]) -> list[str | list[int]]:
    """`new`, with each run of pieces that `old` has too given as its start and end there."""
    places, written = {piece: place for place, piece in enumerate(old)}, list[str | list[int]]()
    for piece in new:
        run = written[-1] if written else None
        if isinstance(run, list) and old[run[1] : run[1] + 1] == [piece]:
            run[1] += 1
        else:
            written.append([places[piece], places[piece] + 1] if piece in places else piece)
    return written


def _groups(topics: set[str]) -> list[str]:
    return [live.topic_group(topic) for topic in topics]
