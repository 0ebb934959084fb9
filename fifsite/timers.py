"""The embedded stand-in for Celery's beat and worker: the same tasks, on threads of the web process."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from random import random

from channels.db import DatabaseSyncToAsync
from django.conf import settings
from django.db import connection
from django.utils import timezone
from django.utils.module_loading import import_string

from fifsite import agenda, demo, ticks
from game.outages import reachability

logger = logging.getLogger(__name__)

AGENDA_EVERY_S = 0.2
# What the agenda does not show is late by no more than this.
LONGEST_REST_S = 10


async def run_timers(*, scheduled: bool, with_demo: bool = False) -> None:
    """Beat this process's heart; and run the scheduled tasks, unless Celery does."""
    loop, calls = asyncio.get_running_loop(), {name: asyncio.Event() for name in settings.TIMERS_S}

    def call_all_but(idle: set[str]) -> None:
        for name, call in calls.items():
            (call.clear if name in idle else call.set)()

    def read_agenda() -> None:
        loop.call_soon_threadsafe(call_all_but, agenda.idle_timers(now=timezone.now()))

    async with asyncio.TaskGroup() as group:
        group.create_task(repeat(reachability.beat_if_reachable, every_s=1))
        group.create_task(repeat(reachability.watch_once_reached, every_s=5))
        if with_demo:
            group.create_task(repeat(demo.keep_alive, demo.EVERY_S))
        if scheduled:
            group.create_task(repeat(read_agenda, AGENDA_EVERY_S))
            for name, every_s in settings.TIMERS_S.items():
                group.create_task(repeat(partial(run_round, name), every_s, call=calls[name]))


def run_round(name: str) -> None:
    import_string(name)()
    ticks.note_finished(name)


async def repeat(task: Callable[[], None], every_s: float, *, call: asyncio.Event | None = None) -> None:
    def work() -> None:
        task()
        # SQLite reads the whole schema again for each new connection, which costs more than most rounds.
        if connection.vendor == "sqlite":
            connection.close_at = None

    # A thread each, so that a slow task never holds up another. Going through asgiref hands the
    # task's broadcasts back to this loop, as the in-memory channel layer is not thread-safe.
    run = DatabaseSyncToAsync(work, thread_sensitive=False, executor=ThreadPoolExecutor(1))
    # Out of step with the others, so that the sockets never wait for all of them at once.
    await asyncio.sleep(random() * min(every_s, 0.5))
    while True:
        this_round = asyncio.ensure_future(run())
        try:
            await asyncio.shield(this_round)
        except asyncio.CancelledError:
            # Were the loop to stop under one of its broadcasts, the thread would keep the process alive.
            await asyncio.wait([this_round])
            raise
        except Exception:
            logger.exception("%s failed, and will be tried again.", task)
        await asyncio.sleep(every_s)
        if call:
            with suppress(TimeoutError):
                async with asyncio.timeout(LONGEST_REST_S * (1 - random() / 2)):
                    await call.wait()
