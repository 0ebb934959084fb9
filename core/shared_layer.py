"""The channel layer of a site with several processes: groups over Redis's publish and subscribe.

While Redis is away, sockets come and go as before and hear only their own process. A layer that refused
them would lock players out of games whose clocks run on. Only groups are shared: `send` stays in the process.
"""

import asyncio
import json
import logging
import time
from collections.abc import Awaitable, Sequence
from contextlib import suppress
from itertools import count
from typing import Any

import redis
from redis.asyncio import Redis
from redis.asyncio.client import PubSub

from core import breaker, live
from core.layer import REMEMBER_S, LocalLayer

logger = logging.getLogger(__name__)

LOST = (redis.RedisError, OSError)
PREFIX = "group:"
# Always subscribed to, since redis-py cannot listen on a connection that has no subscription.
IDLE_CHANNEL = "idle"
ANSWER_WITHIN_S = 3
RETRY_EVERY_S = 0.3
# The most by which the clocks of two servers may differ.
SKEW_S = 0.02
# While Redis is away, sockets are told at every so many tries to read the database instead. A player who has not
# heard of a move in a shared log loses time, and one who has not heard of a start loses more.
NUDGE_EVERY = {"shared.": 1, "topic.room.": 10, "player.": 30}


class SharedLayer(LocalLayer):
    """Once Redis is lost only the listening task tries it, so that no socket waits for a time-out."""

    def __init__(self, url: str) -> None:
        super().__init__()
        self._url = url
        self._blocking = redis.Redis.from_url(url, **breaker.TIMEOUTS)
        self._listener: asyncio.Task[None] | None = None
        self._line: tuple[Redis, PubSub] | None = None
        self._first_try = asyncio.Event()
        self._in_order = asyncio.Lock()

    def post(self, group: str, message: dict[str, Any]) -> None:
        def publish() -> bool:
            commands = self._blocking.pipeline(transaction=False)
            if message.get("is_change"):
                commands.set(f"changed:{group}", time.time(), ex=REMEMBER_S)
            commands.publish(PREFIX + group, json.dumps(message)).execute()
            return True

        if not (breaker.shared_or_local(publish, bool) and self._line):
            super().post(group, message)

    async def times_of_changes(self, groups: Sequence[str]) -> list[float]:
        if self._line and groups:
            try:
                async with asyncio.timeout(ANSWER_WITHIN_S):
                    times = await self._line[0].mget([f"changed:{group}" for group in groups])
            except LOST as error:
                self._lose(error)
            else:
                return [float(at or 0) + SKEW_S for at in times]
        return [time.time()] * len(groups)

    async def group_add(self, group: str, channel: str) -> None:
        if self._listener is None:
            self._listener = asyncio.create_task(self._listen())
        await self._first_try.wait()
        await super().group_add(group, channel)
        async with self._in_order:
            if self._line:
                await self._is_answered(self._line[1].subscribe(PREFIX + group))

    async def group_discard(self, group: str, channel: str) -> None:
        await super().group_discard(group, channel)
        async with self._in_order:
            if self._line and group not in self.groups:
                await self._is_answered(self._line[1].unsubscribe(PREFIX + group))

    async def group_send(self, group: str, message: dict[str, Any]) -> None:
        if self._listener is None or self._listener.get_loop() is not asyncio.get_running_loop():
            # A command, whose loop lasts for this one call.
            await asyncio.to_thread(self.post, group, message)
            return
        async with self._in_order:
            is_sent = self._line and await self._is_answered(
                self._line[0].publish(PREFIX + group, json.dumps(message))
            )
        if not is_sent:
            await super().group_send(group, message)

    async def flush(self) -> None:
        if self._listener:
            self._listener.cancel()
            await asyncio.wait([self._listener])
        self._listener = None
        self._first_try.clear()
        await super().flush()

    async def _is_answered(self, command: Awaitable[object]) -> bool:
        try:
            async with asyncio.timeout(ANSWER_WITHIN_S):
                await command
        except LOST as error:
            self._lose(error)
            return False
        return True

    def _lose(self, error: Exception) -> None:
        if self._line or not self._first_try.is_set():
            logger.warning("Broadcasts stay in this process until Redis is back: %r", error)
        self._line = None
        self._first_try.set()

    async def _listen(self) -> None:
        for tries in count(1):
            client = Redis.from_url(self._url, socket_connect_timeout=1, retry=None)
            subscriptions = client.pubsub(ignore_subscribe_messages=True)
            try:
                await self._relay(client, subscriptions)
            except LOST as error:
                self._lose(error)
            finally:
                self._line = None
                with suppress(*LOST):
                    await subscriptions.aclose()
                    await client.aclose()
            await asyncio.sleep(RETRY_EVERY_S)
            self._nudge([prefix for prefix, every in NUDGE_EVERY.items() if tries % every == 0])

    async def _relay(self, client: Redis, subscriptions: PubSub) -> None:
        """Pass what Redis sends on to this process's sockets, until the connection is lost."""
        async with asyncio.timeout(ANSWER_WITHIN_S):
            await subscriptions.subscribe(IDLE_CHANNEL)
            async with self._in_order:
                await subscriptions.subscribe(IDLE_CHANNEL, *(PREFIX + group for group in self.groups))
                self._line = client, subscriptions
        if self._first_try.is_set():
            self.hears_since = time.time()
        self._first_try.set()
        self._nudge(["shared.", "topic.", "player."])
        while self._line:
            if heard := await subscriptions.get_message(timeout=1):
                group = heard["channel"].decode().removeprefix(PREFIX)
                await super().group_send(group, json.loads(heard["data"]))

    def _nudge(self, prefixes: list[str]) -> None:
        for group in [group for group in self.groups if group.startswith(tuple(prefixes))]:
            kind, _, name = group.partition(".")
            news = live.news("me" if kind == "player" else name)
            self._deliver(group, {"type": "run.alarm"} if kind == "shared" else news)
