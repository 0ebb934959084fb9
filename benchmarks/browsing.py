"""What browsers ask for over HTTP while a crowd plays."""

import asyncio
import re
from collections import Counter
from html import unescape
from random import Random

from aiohttp import ClientSession, DummyCookieJar, TCPConnector

# As in live.js.
CHECK_EVERY_MS = 15_000


class Browsers:
    def __init__(self, url: str) -> None:
        self.http = ClientSession(url, cookie_jar=DummyCookieJar(), connector=TCPConnector(limit=0))
        self.answers = Counter[str]()

    async def polls_of(self, page: str, session: str) -> dict[str, float]:
        """The addresses that a page fetches by itself, each with its period in seconds."""
        polls: dict[str, float] = {}
        for tag in re.findall(r"<[^<>]* data-live=[^<>]*>", await self._get(page, session)):
            data = dict(re.findall(r'data-([\w-]+)="([^"]*)"', tag))
            source, every_s = (
                unescape(data.get("source", page)),
                int(data.get("every-ms", CHECK_EVERY_MS)) / 1000,
            )
            polls[source] = min(every_s, polls.get(source, every_s))
        return polls

    async def keep_polling(self, source: str, every_s: float, session: str, chance: Random) -> None:
        await asyncio.sleep(chance.uniform(0, every_s))
        while True:
            await asyncio.gather(self._get(source, session), asyncio.sleep(every_s))

    async def keep_knocking(self, per_s: int) -> None:
        """New visitors who press "Play Solo"."""
        async with asyncio.TaskGroup() as group:
            while True:
                group.create_task(self._knock())
                await asyncio.sleep(1 / per_s)

    async def _knock(self) -> None:
        token = "a" * 32
        headers = {"Cookie": f"csrftoken={token}", "X-CSRFToken": token}
        async with self.http.post("/solo/", headers=headers, allow_redirects=False) as answer:
            is_refused = answer.status == 503 or "Every table is taken" in await answer.text()
        self.answers["newcomers_refused" if is_refused else "newcomers_not_refused"] += 1

    async def _get(self, path: str, session: str) -> str:
        headers = {"Cookie": f"sessionid={session}"} if session else {}
        async with self.http.get(path, headers=headers, raise_for_status=True) as answer:
            self.answers["pages"] += 1
            return await answer.text()
