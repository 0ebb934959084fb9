"""What a proxy or an orchestrator asks of a web process. No answer waits behind a page."""

import asyncio
import shutil
import signal
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from typing import Any

from channels.db import DatabaseSyncToAsync
from django.conf import settings
from django.contrib.sessions.models import Session
from django.core.cache import cache
from django.db import DatabaseError
from django.utils import timezone

from core import breaker
from engine import games

TIMEOUT_S = 1.5
PAUSE_S = 0.1
MIN_FREE_BYTES = 2**20

draining = threading.Event()


class Health:
    def __init__(self, otherwise: Any) -> None:
        self._otherwise = otherwise
        self._thread = ThreadPoolExecutor(1, "health")
        self._checking: asyncio.Task[str] | None = None

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        if scope["path"] == "/livez":
            await _answer("ok", send)  # Asks nothing of the database, whose absence a restart would not mend.
        elif scope["path"] == "/healthz":
            await _answer("draining" if draining.is_set() else await self._readiness(), send)
        else:
            await self._otherwise(scope, receive, send)

    async def _readiness(self) -> str:
        # All who ask share one check, so a frozen database holds one thread.
        if self._checking is None or self._checking.done():
            check = DatabaseSyncToAsync(readiness, thread_sensitive=False, executor=self._thread)
            self._checking = asyncio.create_task(check())
            # Anyone may ask, and a check writes, so the next one waits a little.
            self._checking.add_done_callback(lambda done: self._thread.submit(time.sleep, PAUSE_S))
        done, _ = await asyncio.wait([self._checking], timeout=TIMEOUT_S)
        return done.pop().result() if done else "no database"


def readiness() -> str:
    """Begins with "ok" if the process is ready for players, and otherwise says why not."""
    if shutil.disk_usage(settings.DATA_DIR).free < MIN_FREE_BYTES:
        return "disk full"
    try:
        _write_something()
        if obstacle := next(filter(None, (each.obstacle() for each in games.installed().values())), ""):
            return obstacle
    except DatabaseError:
        return "no database"
    cache.get("health")
    # Games go on without Redis, so a proxy must go on sending players here.
    return "ok, without Redis" if breaker.is_open() else "ok"


def drain_on_sigterm(*, then: Callable[[], None]) -> None:
    """Keep serving while the proxy learns to send players elsewhere. A second signal ends the wait."""
    loop = asyncio.get_running_loop()

    def drain(*signalled: object) -> None:
        loop.call_soon_threadsafe(loop.call_later, 0 if draining.is_set() else settings.DRAIN_S, then)
        draining.set()

    signal.signal(signal.SIGTERM, drain)


def _write_something() -> None:
    """A database that is locked or full can still be read. An expired session is a row that nothing uses."""
    expired = {"expire_date": timezone.now() - timedelta(days=1)}
    if not Session.objects.filter(pk="healthz").update(**expired):
        Session.objects.get_or_create(pk="healthz", defaults=expired)


async def _answer(text: str, send: Any) -> None:
    body, is_ok = f"{text}\n".encode(), text.startswith("ok")
    headers = [
        (b"content-type", b"text/plain"),
        (b"content-length", b"%d" % len(body)),
        (b"cache-control", b"no-store"),
        *([] if is_ok else [(b"retry-after", b"1")]),
    ]
    await send({"type": "http.response.start", "status": 200 if is_ok else 503, "headers": headers})
    await send({"type": "http.response.body", "body": body})
