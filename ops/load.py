"""Measuring whether this process keeps up, for `engine.capacity` to act on."""

import asyncio
import resource
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from math import inf
from typing import Any

from django.conf import settings
from django.utils import timezone

from engine import capacity
from players import delays

SAMPLE_S = 0.1
MAX_QUEUE_S = 1
TELL_EVERY_S = 1
# With fewer sockets and requests than this the machine is slow, and turning players away would not help.
CROWD = 40
# The other files are for the database, and for the games that have been let in already.
SOCKETS_SHARE_OF_FILES = 0.6


class WatchingLoad:
    """ASGI middleware that samples how late the event loop runs, and how long pages wait."""

    def __init__(self, application: Any, longest_wait_s: Callable[[], float]) -> None:
        self._application, self._longest_wait_s = application, longest_wait_s
        self._loop: asyncio.AbstractEventLoop | None = None
        self._connections = 0
        self._told_at = -inf

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        if (loop := asyncio.get_running_loop()) is not self._loop and settings.MAX_LAG_MS:
            self._loop = loop
            loop.call_later(SAMPLE_S, self._sample, loop, loop.time(), time.process_time())
        self._connections += 1
        try:
            await self._application(scope, receive, send)
        finally:
            self._connections -= 1

    def _sample(self, loop: asyncio.AbstractEventLoop, last_at: float, last_cpu_s: float) -> None:
        now, cpu_s = loop.time(), time.process_time()
        lag_ms = (now - last_at - SAMPLE_S) * 1000
        is_late = lag_ms > settings.MAX_LAG_MS or self._longest_wait_s() > MAX_QUEUE_S
        is_crowd = self._connections >= CROWD
        capacity.load.note(now - last_at, is_late=is_late and is_crowd, cpu_s=(cpu_s - last_cpu_s) * is_crowd)
        if capacity.load.is_behind and now - self._told_at > TELL_EVERY_S:
            self._told_at = now
            loop.run_in_executor(None, partial(delays.note_everyone, now=timezone.now()))
        loop.call_later(SAMPLE_S, self._sample, loop, now, cpu_s)


def raise_file_limit() -> None:
    hard = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    # macOS has no hard limit, and refuses more than the last of these.
    for wanted in (hard, 65536, 10240):
        with suppress(ValueError, OSError):
            if wanted > resource.getrlimit(resource.RLIMIT_NOFILE)[0]:
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))


def note_sockets(count: int) -> None:
    limit = resource.getrlimit(resource.RLIMIT_NOFILE)[0]
    capacity.load.is_short_of_files = 0 < limit * SOCKETS_SHARE_OF_FILES < count
