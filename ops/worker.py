"""The embedded stand-in for Celery's beat and workers: the same steps, on threads of the web process."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from random import random

from channels.db import DatabaseSyncToAsync, database_sync_to_async
from django.utils import timezone

from core import deadlines
from core.sqlite.scheduler import scheduler
from engine import capacity
from engine.outages import reachability
from ops import demo
from players import presence

logger = logging.getLogger(__name__)

# Between a chore's rounds in a busy process. A round for many games costs little more than one for few.
BUSY_REST_S = 3


async def run_timers(*, scheduled: bool, with_demo: bool = False) -> None:
    """Beat this process's heart; and work the deadlines, unless Celery does."""
    loop, calls = asyncio.get_running_loop(), {kind: asyncio.Event() for kind in deadlines.KINDS}
    scheduler.is_on = True

    def call_due() -> None:
        for kind in deadlines.due_kinds(now=timezone.now()):
            loop.call_soon_threadsafe(calls[kind].set)

    async with asyncio.TaskGroup() as group:
        group.create_task(repeat(reachability.beat_if_reachable, every_s=1))
        group.create_task(repeat(reachability.watch_once_reached, every_s=5))
        group.create_task(repeat(presence.report, presence.REPORT_EVERY_S))
        if with_demo:
            group.create_task(repeat(demo.keep_alive, demo.EVERY_S))
        if scheduled:
            await database_sync_to_async(deadlines.start_chores)(now=timezone.now())
            group.create_task(repeat(call_due, deadlines.POLL_S))
            for kind, call in calls.items():
                group.create_task(
                    repeat(
                        partial(deadlines.work, kind), 0, call=call, can_wait=deadlines.KINDS[kind].is_chore
                    )
                )


async def repeat(
    task: Callable[[], object], every_s: float, *, call: asyncio.Event | None = None, can_wait: bool = False
) -> None:
    # A thread each, so that a slow task never holds up another.
    run = DatabaseSyncToAsync(task, thread_sensitive=False, executor=ThreadPoolExecutor(1))
    # Out of step with the others, so that the sockets never wait for all of them at once.
    await asyncio.sleep(random() * min(every_s, 0.5))
    while True:
        if call:
            await call.wait()
            call.clear()
        this_round = asyncio.ensure_future(run())
        try:
            await asyncio.shield(this_round)
        except asyncio.CancelledError:
            # A thread cannot be cancelled, and would keep the process alive.
            await asyncio.wait([this_round])
            raise
        except Exception:
            logger.exception("%s failed, and will be tried again.", task)
        await asyncio.sleep(BUSY_REST_S if can_wait and capacity.load.is_busy else every_s)
