"""Pages take turns, so that a rush on them slows pages and not the moves.

Django gives every request a thread, and the sockets must wait for the interpreter's lock behind each of them.
"""

import asyncio
import re
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.utils.translation import gettext as _

AT_ONCE = 2
# A page that takes longer is waiting for something, such as the chain, and need not hold up the others.
TURN_S = 0.25
LONGEST_WAIT_S = 10
# These are cheap, or mostly wait for a painter. And a late Ready would cost its player a fee.
NO_TURN = re.compile(r"/static/|/healthz|/livez|/pictures/.*\.webp|/(rooms|potato)/[^/]+/ready/")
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
        elif await _get_a_turn(turns):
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


def _is_for_a_game(scope: Any) -> bool:
    cookies = dict(scope["headers"]).get(b"cookie", b"")
    return bool(GAME_PAGE.match(scope["path"])) and settings.SESSION_COOKIE_NAME.encode() in cookies


async def _get_a_turn(turns: asyncio.Semaphore) -> bool:
    with suppress(TimeoutError):
        async with asyncio.timeout(LONGEST_WAIT_S):
            return await turns.acquire()
    return False
