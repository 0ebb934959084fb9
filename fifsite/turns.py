"""Pages take turns, so that a rush on them slows pages and not the moves.

Django gives every request a thread, and the sockets must wait for the interpreter's lock behind each of them.
"""

import asyncio
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.utils.translation import gettext as _

AT_ONCE = 2
# A page that takes longer is waiting for something, such as the chain, and need not hold up the others.
TURN_S = 0.25
LONGEST_WAIT_S = 10


class TakingTurns:
    def __init__(self, pages: Any) -> None:
        self.pages = pages
        self.turns = asyncio.Semaphore(AT_ONCE)

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        if scope["path"].startswith((settings.STATIC_URL, "/healthz", "/livez")):
            await self.pages(scope, receive, send)
        elif await self._get_a_turn():
            turn = asyncio.create_task(asyncio.sleep(TURN_S))
            turn.add_done_callback(lambda ended: self.turns.release())
            try:
                await self.pages(scope, receive, send)
            finally:
                turn.cancel()
        else:
            headers = [(b"content-type", b"text/plain; charset=utf-8"), (b"retry-after", b"10")]
            text = _("The site is very busy. Nothing was done or charged; try again in a moment.")
            await send({"type": "http.response.start", "status": 503, "headers": headers})
            await send({"type": "http.response.body", "body": text.encode()})

    async def _get_a_turn(self) -> bool:
        with suppress(TimeoutError):
            async with asyncio.timeout(LONGEST_WAIT_S):
                return await self.turns.acquire()
        return False
