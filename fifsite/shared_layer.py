"""The channel layer of a site with several processes: channels_redis's pub/sub, made to outlast Redis.

Left alone, that layer refuses every new socket while Redis is away, which would lock players out of games
whose clocks run on. Here sockets come and go as before, and hear only their own process until Redis is back.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

from channels_redis.pubsub import RedisPubSubChannelLayer, RedisSingleShardConnection
from channels_redis.utils import create_pool
from redis import RedisError
from redis.asyncio import Redis

logger = logging.getLogger(__name__)

LOST = (RedisError, OSError)
ANSWER_WITHIN_S = 3
RETRY_EVERY_S = 0.3
# A hot potato burns in the hand of a player who has not heard of the pass. So at each try for Redis, a
# table's sockets get the event that makes them read it from the database.
NUDGES = {"potato.": {"type": "table.changed"}}


class Line(RedisSingleShardConnection):  # type: ignore[misc]
    """Once it is down, only the receiving task tries Redis, so that no socket waits for a time-out."""

    is_down = False
    _redis: Any
    _pubsub: Any

    async def publish(self, channel: str, message: bytes) -> None:
        if not await self._tried(lambda: self._redis.publish(channel, message)):
            self._receive_message({"channel": channel, "data": message})

    async def subscribe(self, channel: str) -> None:
        self._ensure_receiver()
        await self._tried(lambda: self._pubsub.subscribe(channel))

    async def unsubscribe(self, channel: str) -> None:
        await self._tried(lambda: self._pubsub.unsubscribe(channel))

    async def _tried(self, command: Callable[[], Awaitable[object]]) -> bool:
        async with self._lock:
            if not self.is_down:
                self._ensure_redis()
                try:
                    async with asyncio.timeout(ANSWER_WITHIN_S):
                        await command()
                except LOST as error:
                    self._lose(error)
            return not self.is_down

    def _lose(self, error: Exception) -> None:
        if not self.is_down:
            logger.warning("Broadcasts stay in this process until Redis is back: %r", error)
        self.is_down = True
        self._ensure_receiver()

    async def _do_receiving(self) -> None:
        while True:
            try:
                if self.is_down:
                    await asyncio.sleep(RETRY_EVERY_S)
                    try:
                        await self._mend()
                    finally:
                        self._nudge()
                elif self._pubsub and self._pubsub.subscribed:
                    message = await self._pubsub.get_message(ignore_subscribe_messages=True, timeout=1)
                    self._receive_message(message)
                else:
                    await asyncio.sleep(0.05)
            except Exception as error:
                self._lose(error)

    def _nudge(self) -> None:
        for prefix, event in NUDGES.items():
            data = self.channel_layer.channel_layer.serialize(event)
            for group in self.channel_layer.groups:
                if group.startswith(self.channel_layer._get_group_channel_name(prefix)):
                    self._receive_message({"channel": group, "data": data})

    async def _mend(self) -> None:
        with suppress(*LOST):
            await self._pubsub.aclose()
            await self._redis.aclose(close_connection_pool=True)
        self._redis = Redis(connection_pool=create_pool(self.host))
        self._pubsub = self._redis.pubsub()
        await self._redis.ping()
        # With no await between these two, a socket is either among those wanted or subscribes by itself.
        self.is_down = False
        wanted = [*self.channel_layer.channels, *self.channel_layer.groups]
        if wanted:
            await self._tried(lambda: self._pubsub.subscribe(*wanted))


class SharedLayer(RedisPubSubChannelLayer):  # type: ignore[misc]
    def _get_layer(self) -> Any:
        layer = super()._get_layer()
        if not isinstance(layer._shards[0], Line):
            layer._shards = [Line(shard.host, layer) for shard in layer._shards]
        return layer
