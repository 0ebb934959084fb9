"""The channel layer of a site that is one process."""

import asyncio
import time
from asyncio import Queue, QueueFull
from collections.abc import Sequence
from contextlib import suppress
from threading import Lock
from typing import Any

from cachetools import TTLCache
from channels.exceptions import ChannelFull
from channels.layers import InMemoryChannelLayer

# How long the time of a group's last change is remembered.
REMEMBER_S = 120


class LocalLayer(InMemoryChannelLayer):
    """Channels' own walks all channels and groups for each message, and drops day-old sockets from groups.

    Sockets leave their groups when they close, so nothing here needs to expire. Nor is a message copied
    for each socket, since none changes it.
    """

    def __init__(self) -> None:
        super().__init__()
        self.hears_since = time.time()
        self._loop: asyncio.AbstractEventLoop | None = None
        self._changed_at: TTLCache[str, float] = TTLCache(100_000, REMEMBER_S)
        self._changed_lock = Lock()

    def post(self, group: str, message: dict[str, Any]) -> None:
        """`group_send` for any thread. It does not wait for the sockets' loop."""
        if message.get("is_change"):
            with self._changed_lock:
                self._changed_at[group] = time.time()
        if group in self.groups and self._loop and not self._loop.is_closed():
            self._loop.call_soon_threadsafe(self._deliver, group, message)

    async def changed_since(self, groups: Sequence[str], since: float) -> set[str]:
        """The groups that may have been posted a change since that time. Join them first."""
        if not max(self.hears_since, time.time() - REMEMBER_S) <= since <= time.time() + 1:
            return set(groups)
        times = await self.times_of_changes(groups)
        return {group for group, at in zip(groups, times, strict=True) if at >= since}

    async def times_of_changes(self, groups: Sequence[str]) -> list[float]:
        with self._changed_lock:
            return [self._changed_at.get(group, 0) for group in groups]

    async def group_add(self, group: str, channel: str) -> None:
        self._loop = asyncio.get_running_loop()
        await super().group_add(group, channel)

    async def send(self, channel: str, message: dict[str, Any]) -> None:
        try:
            self._queue_of(channel).put_nowait(message)
        except QueueFull:
            raise ChannelFull(channel) from None

    async def receive(self, channel: str) -> Any:
        try:
            return await self._queue_of(channel).get()
        except BaseException:  # Cancelled, as its socket has closed.
            self.channels.pop(channel, None)
            raise

    async def group_send(self, group: str, message: dict[str, Any]) -> None:
        self._deliver(group, message)

    def _deliver(self, group: str, message: dict[str, Any]) -> None:
        for channel in self.groups.get(group, ()):
            with suppress(QueueFull):
                self._queue_of(channel).put_nowait(message)

    async def group_discard(self, group: str, channel: str) -> None:
        await super().group_discard(group, channel)
        self.channels.pop(channel, None)  # Only a closing socket leaves a group.

    def _queue_of(self, channel: str) -> "Queue[Any]":
        if channel not in self.channels:
            self.channels[channel] = Queue(self.capacity)
        return self.channels[channel]
