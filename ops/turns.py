"""Pages take turns, so that a rush on them slows pages and not the moves.

Django gives every request a thread, and the sockets must wait for the interpreter's lock behind each of them.
"""

import asyncio
import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import Any

from channels.db import database_sync_to_async
from django.conf import settings
from django.http.cookie import parse_cookie
from django.utils import timezone
from django.utils.translation import gettext as _

from players import delays

AT_ONCE = 2
# A page that takes longer is waiting for something, such as the chain, and need not hold up the others.
TURN_S = 0.25
LONGEST_WAIT_S = 10
# A player who waits longer than this has been delayed, and deadlines allow for that.
DELAY_S = 0.5
# These are cheap, or mostly wait for a painter.
NO_TURN = re.compile(r"/static/|/healthz|/livez|/pictures/.*\.webp")
# A late Ready would cost its player a fee.
READY = re.compile(r"/(rooms|potato)/[^/]+/ready/")
# A player's clock may be running, so those with a session have a queue of their own for these.
GAME_PAGE = re.compile(r"/(rooms|potato|runs)/[^/]+/$")


class TakingTurns:
    def __init__(self, pages: Any) -> None:
        self.pages = pages
        self.for_games, self.for_the_rest = asyncio.Semaphore(AT_ONCE), asyncio.Semaphore(AT_ONCE)

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        turns = self.for_games if _is_for_a_game(scope) else self.for_the_rest
        if NO_TURN.match(scope["path"]):
            await self.pages(scope, receive, send)
        elif READY.match(scope["path"]):
            async with noting_delay(_session_key(scope)):
                await self.pages(scope, receive, send)
        elif await _get_a_turn(turns, _session_key(scope)):
            turn = asyncio.create_task(asyncio.sleep(TURN_S))
            turn.add_done_callback(lambda ended: turns.release())
            try:
                await self.pages(scope, receive, send)
            finally:
                turn.cancel()
        else:
            headers = [(b"content-type", b"text/plain; charset=utf-8"), (b"retry-after", b"10")]
            text = _("The site is very busy. Nothing was done or charged; try again in a moment.")
            await send({"type": "http.response.start", "status": 503, "headers": headers})
            await send({"type": "http.response.body", "body": text.encode()})


@asynccontextmanager
async def noting_delay(session_key: str | None) -> AsyncIterator[None]:
    """If the block is slow, note that the session's player is delayed, without waiting for its end."""

    async def note_soon() -> None:
        await asyncio.sleep(DELAY_S)
        if session_key:
            await asyncio.shield(database_sync_to_async(delays.note)(session_key, now=timezone.now()))

    noting = asyncio.create_task(note_soon())
    try:
        yield
    finally:
        noting.cancel()


def _session_key(scope: Any) -> str | None:
    cookies = parse_cookie(dict(scope["headers"]).get(b"cookie", b"").decode("latin-1"))
    return cookies.get(settings.SESSION_COOKIE_NAME)


def _is_for_a_game(scope: Any) -> bool:
    """A board that is being opened. The refreshes of waiting pages must not queue in front of it."""
    is_refresh = b"x-live" in dict(scope["headers"])
    return bool(GAME_PAGE.match(scope["path"]) and _session_key(scope)) and not is_refresh


async def _get_a_turn(turns: asyncio.Semaphore, session_key: str | None) -> bool:
    with suppress(TimeoutError):
        async with asyncio.timeout(LONGEST_WAIT_S), noting_delay(session_key):
            return await turns.acquire()
    return False
