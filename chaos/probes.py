"""Whether every part of the stack is at work again."""

import asyncio
import json
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from datetime import datetime, timedelta
from functools import partial
from uuid import uuid4

import httpx
from django.conf import settings
from django.db import DatabaseError
from django.utils import timezone
from redis import Redis, RedisError
from websockets import WebSocketException
from websockets.asyncio.client import ClientConnection

from benchmarks.crowd import open_socket
from chaos.players import in_thread
from core import deadlines, live
from wallet.models import Bridge

GIVE_UP_AFTER_S = 300
# Not those with long leases, such as seating bots: a killed worker's lease has to run out first.
QUICK_KINDS = [name for name, kind in deadlines.KINDS.items() if kind.lease <= timedelta(seconds=10)]


class NotRecovered(Exception):
    pass


async def until(what: str, holds: Callable[[], Awaitable[bool]], within_s: float = GIVE_UP_AFTER_S) -> None:
    give_up = time.monotonic() + within_s
    while time.monotonic() < give_up:
        with suppress(OSError, DatabaseError, RedisError, WebSocketException, httpx.HTTPError):
            if await holds():
                return
        await asyncio.sleep(0.2)
    raise NotRecovered(f"Waited {within_s} s in vain for {what}.")


class Probes:
    def __init__(self, ports: list[int]) -> None:
        self.ports = ports
        # Kept for as long as their processes live, so that it is an old subscription that must hear again.
        self.listeners: dict[int, ClientConnection] = {}
        self.http = httpx.AsyncClient(trust_env=False, timeout=5)
        self.broker = Redis.from_url(settings.REDIS_URL)

    async def health(self, port: int) -> str:
        return (await self.http.get(f"http://127.0.0.1:{port}/healthz")).text.strip()

    async def recovered(self) -> None:
        now = timezone.now()
        await until("both web processes to be ready", self.are_ready)
        await until("a broadcast to reach both web processes", self._hear_news)
        await until("the deadlines that were due to be met", partial(in_thread, _have_met_deadlines, now))
        checked = Bridge.objects.filter(checked_at__gt=now)
        await until("the indexer to reach the node", partial(in_thread, checked.exists))

    async def are_ready(self) -> bool:
        return all([await self.health(port) == "ok" for port in self.ports])

    def queue_length(self) -> int:
        with suppress(RedisError):
            return int(self.broker.llen("celery"))
        return 0

    async def _hear_news(self) -> bool:
        for port in self.ports:
            if port not in self.listeners or self.listeners[port].close_code:
                self.listeners[port] = await open_socket(port, "/ws/live/?topic=chaos")
        mark = uuid4().hex
        await live.send(live.topic_group("chaos"), live.news("chaos", mark=mark))
        async with asyncio.timeout(1):
            for listener in self.listeners.values():
                while json.loads(await listener.recv()).get("mark") != mark:
                    pass
        return True


def _have_met_deadlines(due_by: datetime) -> bool:
    lags_s = deadlines.lags_s(now=due_by)
    return not any(lags_s[kind] for kind in QUICK_KINDS)
