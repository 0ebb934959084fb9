"""What every socket of the site does: limit its sender, refuse in words, and end with its session."""

import asyncio
import json
import logging
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from random import uniform
from typing import Any

from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer
from channels.layers import get_channel_layer
from django.db import DatabaseError
from django.utils.translation import gettext as _

from core.refusals import Refusal
from engine.metrics import SOCKETS
from engine.sockets.live import in_database
from players import sessions
from players.models import Player

logger = logging.getLogger(__name__)

MESSAGES_PER_S = 15
BURST = 40
SESSION_CHECK_S = 60
CLOSE_CODES = {"logged_out": 4401, "not_found": 4404, "too_large": 4413, "too_fast": 4429, "failed": 4500}


class GuardedSocket(AsyncWebsocketConsumer):
    """Handles one event at a time. A handler that raises a Refusal has it sent to the browser."""

    def __init__(self) -> None:
        super().__init__()
        self.groups = []
        self.closed = False
        self._busy = asyncio.Lock()
        self._allowance = float(BURST)
        self._counted_at = time.monotonic()

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        # Two plain loops. Channels' own makes a task, and waits on a set of them, for every message.
        async def hear(source: Callable[[], Awaitable[Any]]) -> None:
            while True:
                await self.dispatch(await source())

        layer = get_channel_layer()
        assert layer is not None
        self.visitor: Player | None = scope["visitor"]
        self.scope, self.base_send, self.channel_layer = scope, send, layer
        self.channel_name = await layer.new_channel()
        with suppress(StopConsumer), SOCKETS.track_inprogress():
            news = asyncio.create_task(hear(partial(layer.receive, self.channel_name)))
            watching = asyncio.create_task(self._watch_session())
            try:
                await hear(receive)
            finally:
                news.cancel()
                watching.cancel()
                for group in self.groups:
                    await layer.group_discard(group, self.channel_name)

    async def dispatch(self, message: Any) -> None:
        # Channels' own dispatch first visits the one database thread, where a slow query stalls every socket.
        handler = getattr(self, message["type"].replace(".", "_"))
        async with self._busy:
            if message["type"] == "websocket.disconnect":
                self.closed = True
                await handler(message)
            elif not self.closed:
                try:
                    await handler(message)
                except Refusal as refusal:
                    await self.refuse(refusal)
                except Exception:
                    logger.exception("A socket failed on %s.", message["type"])
                    await self.refuse(
                        Refusal(_("The server could not do that. Connect again."), code="failed")
                    )

    async def websocket_connect(self, message: Any) -> None:
        # Accepted first, because a browser cannot read why a handshake was refused.
        await self.accept()
        if session_key := self.scope["session"].session_key:
            await self.join(sessions.session_group(session_key))
        if player := self.visitor:
            await self.join(sessions.login_group(player))
        await self.connect()

    async def websocket_receive(self, message: Any) -> None:
        now = time.monotonic()
        self._allowance = min(BURST, self._allowance + (now - self._counted_at) * MESSAGES_PER_S) - 1
        self._counted_at = now
        if self._allowance < 0:
            raise Refusal(_("Too many messages: at most %d a second.") % MESSAGES_PER_S, code="too_fast")
        await self.receive(message.get("text"))

    async def websocket_disconnect(self, message: Any) -> None:
        # Channels' own visits the one database thread. `__call__` leaves the groups.
        await self.disconnect(message["code"])
        raise StopConsumer

    async def session_ended(self, event: dict[str, Any]) -> None:
        raise Refusal(_("This login has ended. Reload the page to go on."), code="logged_out")

    async def _watch_session(self) -> None:
        """For the endings that no broadcast tells of: expiry, or a command run in another process."""
        player, key = self.scope["user"], self.scope["session"].session_key
        while isinstance(player, Player) and not self.closed:
            # Out of step, or a crowd that connected together would stall the process every minute.
            await asyncio.sleep(uniform(SESSION_CHECK_S / 2, SESSION_CHECK_S))
            with suppress(DatabaseError):
                if not await in_database(sessions.is_logged_in, key, player):
                    await self.dispatch(sessions.ENDED)

    async def join(self, group: str) -> None:
        self.groups = [*self.groups, group]
        await self.channel_layer.group_add(group, self.channel_name)

    async def send_json(self, content: dict[str, Any]) -> None:
        await self.send(json.dumps(content, ensure_ascii=False))

    async def refuse(self, refusal: Refusal) -> None:
        await self.send_json({"type": "refused", "code": refusal.code, "message": str(refusal)})
        if refusal.code in CLOSE_CODES:
            self.closed = True
            await self.close(CLOSE_CODES[refusal.code])
