"""The socket on which a page hears that its parts have changed. docs/protocol.md describes it."""

import asyncio
import re
from collections.abc import Sequence
from datetime import datetime
from functools import lru_cache
from typing import Annotated, Any, Literal
from urllib.parse import parse_qs
from uuid import UUID

from django.utils import timezone
from django.utils.translation import gettext as _
from pydantic import TypeAdapter

from core import live
from core.refusals import Refusal
from engine.messages import BY_TYPE, Message, Ping, SeedBytes, parse
from engine.sockets.guarded import GuardedSocket
from engine.sockets.live import in_database
from ops.turns import noting_delay
from players.models import Player
from rooms import rematch, standings, starting
from rooms.models import Seat

MOST_TOPICS = 8
UUID_TEXT = "[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}"


class Ready(Message):
    type: Literal["ready"]
    room: UUID
    bytes: SeedBytes


MESSAGES = TypeAdapter[Ping | Ready](Annotated[Ping | Ready, BY_TYPE])


class LiveConsumer(GuardedSocket):
    offers: Sequence[UUID] = ()  # the rooms in which this page keeps a rematch offer standing
    connected_at: datetime
    player: Player | None = None

    async def connect(self) -> None:
        topics = parse_qs(self.scope["query_string"].decode("latin-1")).get("topic", [])
        if len(topics) > MOST_TOPICS or not all(re.fullmatch(r"[a-z0-9.-]{1,60}", each) for each in topics):
            raise Refusal(_("Name at most %d topics that exist.") % MOST_TOPICS, code="not_found")
        for topic in topics:
            await self.join(live.topic_group(topic))
        if isinstance(player := self.scope["user"], Player):
            await self.join(live.player_group(player.pk))
            self.player = player
            self.offers, self.connected_at = _ids_in(topics, "offer"), timezone.now()
        await self.send_json({"type": "listening"})
        for room_id in _ids_in(topics, "room"):
            if news := await in_database(standings.whole_news, room_id):
                await self.send(news["text"])

    async def disconnect(self, code: int) -> None:
        for room_id in self.offers:
            assert self.player is not None
            await in_database(
                rematch.withdraw, room_id=room_id, player=self.player, made_by=self.connected_at
            )

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        message = parse(MESSAGES, text_data)
        if isinstance(message, Ping):
            await self.send_json({"type": "pong"})
            return
        async with noting_delay(self.scope["session"].session_key):
            await in_database(self._get_ready, message, timezone.now())
        await self.send_json({"type": "ready", "room": str(message.room)})

    def _get_ready(self, ready: Ready, now: datetime) -> None:
        player = self.player
        if player is None or not Seat.objects.filter(room=ready.room, player=player).exists():
            raise Refusal(_("You have no seat in this room."))
        starting.get_ready(
            room_id=ready.room, player=player, player_bytes=bytes.fromhex(ready.bytes), now=now
        )

    async def live_news(self, event: dict[str, Any]) -> None:
        async with _turnstile(asyncio.get_running_loop()):
            await self.send(event["text"])
            await asyncio.sleep(0)


def _ids_in(topics: list[str], kind: str) -> list[UUID]:
    return [UUID(found[1]) for topic in topics if (found := re.fullmatch(rf"{kind}\.({UUID_TEXT})", topic))]


@lru_cache(1)
def _turnstile(loop: asyncio.AbstractEventLoop) -> asyncio.Semaphore:
    """News for a crowd goes out a few at a time, so that moves are served in between."""
    return asyncio.Semaphore(16)
