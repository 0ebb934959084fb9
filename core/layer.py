"""The channel layer of a site that is one process."""

from asyncio import Queue, QueueFull
from contextlib import suppress
from typing import Any

from channels.exceptions import ChannelFull
from channels.layers import InMemoryChannelLayer


class LocalLayer(InMemoryChannelLayer):
    """Channels' own walks all channels and groups for each message, and drops day-old sockets from groups.

    Sockets leave their groups when they close, so nothing here needs to expire. Nor is a message copied
    for each socket, since none changes it.
    """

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
