"""The channel layer of a site that is one process."""

from contextlib import suppress
from typing import Any

from channels.exceptions import ChannelFull
from channels.layers import InMemoryChannelLayer


class LocalLayer(InMemoryChannelLayer):
    """Channels' own walks all channels and groups for each message, and drops day-old sockets from groups.

    Sockets leave their groups when they close, so nothing here needs to expire.
    """

    def _clean_expired(self) -> None:
        pass

    async def group_send(self, group: str, message: dict[str, Any]) -> None:
        for channel in list(self.groups.get(group, ())):
            with suppress(ChannelFull):
                await self.send(channel, message)

    async def group_discard(self, group: str, channel: str) -> None:
        await super().group_discard(group, channel)
        # Only a closing socket leaves a group, and it will not read what is waiting.
        if (queue := self.channels.get(channel)) and not queue.empty():
            del self.channels[channel]
