"""What a proxy or an orchestrator asks of a web process."""

import asyncio
import signal
import threading
from collections.abc import Callable

from django.conf import settings
from django.core.cache import cache
from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache

from core import breaker
from engine import games
from engine.outages import heartbeat

draining = threading.Event()


@never_cache
def alive(request: HttpRequest) -> HttpResponse:
    """Asks nothing of the database, whose absence a restart would not mend."""
    return _answer("ok", 200)


@never_cache
def ready(request: HttpRequest) -> HttpResponse:
    if draining.is_set():
        return _answer("draining", 503)
    try:
        heartbeat.last_outage_end()
        if obstacle := next(filter(None, (each.obstacle() for each in games.installed().values())), ""):
            return _answer(obstacle, 503)
    except DatabaseError:
        return _answer("no database", 503)
    cache.get("health")
    # Games go on without Redis, so a proxy must go on sending players here.
    return _answer("ok, without Redis" if breaker.is_open() else "ok", 200)


def drain_on_sigterm(*, then: Callable[[], None]) -> None:
    """Keep serving while the proxy learns to send players elsewhere. A second signal ends the wait."""
    loop = asyncio.get_running_loop()

    def drain(*signalled: object) -> None:
        loop.call_soon_threadsafe(loop.call_later, 0 if draining.is_set() else settings.DRAIN_S, then)
        draining.set()

    signal.signal(signal.SIGTERM, drain)


def _answer(text: str, status: int) -> HttpResponse:
    response = HttpResponse(f"{text}\n", "text/plain", status=status)
    response._has_been_logged = True  # type: ignore[attr-defined]  # Or each poll of a drain is an error.
    return response
