"""The socket on which a page hears that its parts have changed. docs/protocol.md describes it."""

import asyncio
import re
from functools import lru_cache
from typing import Any
from urllib.parse import parse_qs

from django.utils.translation import gettext as _

from game.runs import commands
from game.runs.sockets import GuardedSocket
from players import live
from players.models import Player
from players.refusals import Refusal

MOST_TOPICS = 8


class LiveConsumer(GuardedSocket):
    async def connect(self) -> None:
        topics = parse_qs(self.scope["query_string"].decode("latin-1")).get("topic", [])
        if len(topics) > MOST_TOPICS or not all(re.fullmatch(r"[a-z0-9.-]{1,60}", each) for each in topics):
            raise Refusal(_("Name at most %d topics that exist.") % MOST_TOPICS, code="not_found")
        for topic in topics:
            await self.join(live.topic_group(topic))
        if isinstance(player := self.scope["user"], Player):
            await self.join(live.player_group(player.pk))
        await self.send_json({"type": "listening"})

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if commands.parse(text_data).type != "ping":
            raise Refusal(_("This socket takes no moves."), code="malformed")
        await self.send_json({"type": "pong"})

    async def live_news(self, event: dict[str, Any]) -> None:
        async with _turnstile(asyncio.get_running_loop()):
            await self.send(event["text"])
            await asyncio.sleep(0)


@lru_cache(1)
def _turnstile(loop: asyncio.AbstractEventLoop) -> asyncio.Semaphore:
    """News for a crowd goes out a few at a time, so that moves are served in between."""
    return asyncio.Semaphore(16)
