"""The embedded stand-in for Celery's beat and worker: the same tasks, on threads of the web process."""

import asyncio
import logging
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from random import random

from channels.db import DatabaseSyncToAsync
from django.conf import settings
from django.db import connection
from django.utils.module_loading import import_string

from fifsite import demo, ticks
from game.outages import heartbeat
from players import live

logger = logging.getLogger(__name__)

# Empty rounds would keep a quarter of a core busy. So while nothing happens they come less often.
DOZE_AFTER_S = 5
LONGEST_DOZE_S = 3
ALWAYS_AWAKE = ("wallet.tasks.index_chain",)


async def run_timers(*, scheduled: bool, with_demo: bool = False) -> None:
    """Beat this process's heart; and run the scheduled tasks, unless Celery does."""
    async with asyncio.TaskGroup() as group:
        group.create_task(repeat(heartbeat.beat_now, every_s=1))
        if with_demo:
            group.create_task(repeat(demo.keep_alive, demo.EVERY_S))
        for name, every_s in settings.TIMERS_S.items() if scheduled else ():
            group.create_task(repeat(partial(run_round, name), every_s, may_doze=name not in ALWAYS_AWAKE))


def run_round(name: str) -> None:
    import_string(name)()
    ticks.note_finished(name)


async def repeat(task: Callable[[], None], every_s: float, *, may_doze: bool = False) -> None:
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
            # If the loop stopped under one of its broadcasts, the thread would keep the process alive for
            # ever.
            await asyncio.wait([this_round])
            raise
        except Exception:
            logger.exception("%s failed, and will be tried again.", task)
        awake_by = time.monotonic() + LONGEST_DOZE_S
        await asyncio.sleep(every_s)
        while may_doze and live.quiet_for_s() > DOZE_AFTER_S and time.monotonic() < awake_by:  # noqa: ASYNC110
            await asyncio.sleep(0.25)
