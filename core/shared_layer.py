"""The channel layer of a site with several processes: groups over Redis's publish and subscribe.

While Redis is away, sockets come and go as before and hear only their own process. A layer that refused
them would lock players out of games whose clocks run on. Only groups are shared: `send` stays in the process.
"""

import asyncio
import json
import logging
import threading
import time
from collections.abc import Awaitable, Sequence
from contextlib import suppress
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
# While Redis is away, sockets are told this often to read the database instead. A player who has not heard of
# a move in a shared log loses time, and one who has not heard of a start loses more.
NUDGE_EVERY_S = {"shared.": RETRY_EVERY_S, "topic.room.": 3, "player.": 10}
MAX_UNSENT = 10_000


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
        self._unsent: set[str] = set()  # the groups whose changes Redis did not take
        self._unsent_lock = threading.Lock()

    def post(self, group: str, message: dict[str, Any], *, is_again: bool = False) -> None:
        def publish() -> bool:
            commands = self._blocking.pipeline(transaction=False)
            if message.get("is_change"):
                commands.set(f"changed:{group}", time.time(), ex=REMEMBER_S)
            commands.publish(PREFIX + group, json.dumps(message))
            commands.execute()
            return True

        is_sent = breaker.shared_or_local(publish, bool)
        if not (is_sent and self._line) and not is_again:
            super().post(group, message)
        if not is_sent and message.get("is_change"):
            self._post_later(group)

    def _post_later(self, group: str) -> None:
        """Pages do not poll, so other processes must hear of a change in the end."""
        with self._unsent_lock:
            if not self._unsent:
                timer = threading.Timer(breaker.REST_S, self._post_unsent)
                timer.daemon = True
                timer.start()
            if len(self._unsent) < MAX_UNSENT:
                self._unsent.add(group)

    def _post_unsent(self) -> None:
        with self._unsent_lock:
            groups, self._unsent = self._unsent, set()
        for group in groups:
            self.post(group, _nudge_for(group), is_again=True)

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
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(self._keep_connected())
            for prefix, every_s in NUDGE_EVERY_S.items():
                tasks.create_task(self._nudge_while_deaf(prefix, every_s))

    async def _nudge_while_deaf(self, prefix: str, every_s: float) -> None:
        while True:
            await asyncio.sleep(every_s)
            if self._line is None:
                self._nudge([prefix])

    async def _keep_connected(self) -> None:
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
            self._deliver(group, _nudge_for(group))


def _nudge_for(group: str) -> dict[str, Any]:
    kind, _, name = group.partition(".")
    return {"type": "run.alarm"} if kind == "shared" else live.news("me" if kind == "player" else name)
