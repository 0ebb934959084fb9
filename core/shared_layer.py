"""The channel layer of a site with several processes: groups over Redis's publish and subscribe.

While Redis is away, sockets come and go as before and hear only their own process. A layer that refused
them would lock players out of games whose clocks run on. Only groups are shared: `send` stays in the process.
"""

import asyncio
import json
import logging
from collections.abc import Awaitable
from contextlib import suppress
from typing import Any

import redis
from redis.asyncio import Redis
from redis.asyncio.client import PubSub

from core import breaker
from core.layer import LocalLayer

logger = logging.getLogger(__name__)

LOST = (redis.RedisError, OSError)
PREFIX = "group:"
# Always subscribed to, since redis-py cannot listen on a connection that has no subscription.
IDLE_CHANNEL = "idle"
ANSWER_WITHIN_S = 3
RETRY_EVERY_S = 0.3
# In a shared log, a player who has not heard of a move loses time. So at each try for Redis, its sockets get
# the event that makes them read it from the database.
NUDGES = {"shared.": {"type": "run.alarm"}}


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
        name, text = PREFIX + group, json.dumps(message)
        if self._listener is None or self._listener.get_loop() is not asyncio.get_running_loop():
            # A worker or a command, whose loop lasts for this one call.
            await asyncio.to_thread(breaker.shared_or_local, lambda: self._blocking.publish(name, text), int)
            return
        async with self._in_order:
            is_sent = self._line and await self._is_answered(self._line[0].publish(name, text))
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
        while True:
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
            await self._nudge()

    async def _relay(self, client: Redis, subscriptions: PubSub) -> None:
        """Pass what Redis sends on to this process's sockets, until the connection is lost."""
        async with asyncio.timeout(ANSWER_WITHIN_S):
            await subscriptions.subscribe(IDLE_CHANNEL)
            async with self._in_order:
                await subscriptions.subscribe(IDLE_CHANNEL, *(PREFIX + group for group in self.groups))
                self._line = client, subscriptions
        self._first_try.set()
        await self._nudge()
        while self._line:
            if heard := await subscriptions.get_message(timeout=1):
                group = heard["channel"].decode().removeprefix(PREFIX)
                await super().group_send(group, json.loads(heard["data"]))

    async def _nudge(self) -> None:
        for prefix, event in NUDGES.items():
            for group in [group for group in self.groups if group.startswith(prefix)]:
                await super().group_send(group, event)
