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
from pydantic import Field

from core import live, parts
from core.refusals import Refusal
from engine.messages import Message, Ping, SeedBytes, Whole, one_of, parse
from engine.sockets.guarded import GuardedSocket
from engine.sockets.live import in_database
from fifsite import feeds
from ops.turns import noting_delay
from players.models import Player
from rooms import reading, rematch, standings, starting

MOST_TOPICS = 8
MAX_PAGE_CHARS = 500
TOPIC = "[a-z0-9.-]{1,60}"
UUID_TEXT = "[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}"


class Ready(Message):
    type: Literal["ready"]
    room: UUID
    bytes: SeedBytes


class Follow(Message):
    """Asks for the page's shared parts whenever they change. Without topics, it asks for no more of them."""

    type: Literal["follow"]
    topics: list[Annotated[str, Field(pattern=f"^{TOPIC}$")]] = Field(max_length=MOST_TOPICS)
    number: Whole = 0
    since: Whole = 0


MESSAGES = one_of(Ping, Ready, Follow)


class LiveConsumer(GuardedSocket):
    offers: Sequence[UUID] = ()  # the rooms in which this page keeps a rematch offer standing
    connected_at: datetime
    player: Player | None = None
    page = ""
    feed: feeds.Feed | None = None

    async def connect(self) -> None:
        query = parse_qs(self.scope["query_string"].decode("latin-1"))
        topics, self.page = query.get("topic", []), query.get("page", [""])[0]
        if len(topics) > MOST_TOPICS or not all(re.fullmatch(TOPIC, each) for each in topics):
            raise Refusal(_("Name at most %d topics that exist.") % MOST_TOPICS, code="not_found")
        named = {live.topic_group(topic): topic for topic in topics}
        if player := self.visitor:
            named[live.player_group(player.pk)] = "me"
            self.player = player
            self.offers, self.connected_at = _ids_in(topics, "offer"), timezone.now()
        for group in named:
            await self.join(group)
        listening: dict[str, Any] = {"type": "listening"}
        if since_ms := re.fullmatch("[0-9]{1,15}", query.get("since", [""])[0]):
            missed = await live.layer().changed_since(list(named), int(since_ms[0]) / 1000)
            listening["missed"] = sorted(named[group] for group in missed)
        await self.send_json(listening)
        for room_id in _ids_in(topics, "room"):
            if news := await in_database(standings.whole_news, room_id):
                await self.send(news["text"])

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            await super().__call__(scope, receive, send)
        finally:
            self._stop_following()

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
        if isinstance(message, Follow):
            await self._follow(message)
            return
        async with noting_delay(self.scope["session"].session_key):
            await in_database(self._get_ready, message, timezone.now())
        await self.send_json({"type": "ready", "room": str(message.room)})

    async def _follow(self, follow: Follow) -> None:
        self._stop_following()
        if topics := set(follow.topics):
            if len(self.page) > MAX_PAGE_CHARS or not parts.is_shared(self.page):
                raise Refusal(_("That page has no shared parts."))
            self.feed = feeds.of(self.page, topics)
            follower = feeds.Follower(self._send_parts, follow.number)
            await self.feed.add(self.channel_name, follower, topics, follow.since / 1000)

    async def _send_parts(self, text: str) -> None:
        if not self.closed:
            await self.send(text)

    def _stop_following(self) -> None:
        if self.feed:
            self.feed.remove(self.channel_name)
            self.feed = None

    def _get_ready(self, ready: Ready, now: datetime) -> None:
        player = self.player
        if player is None or not reading.has_seat(ready.room, player.pk):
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
