"""The timers' rounds, as every process can see them: which are on their way, and when each last finished."""

import logging
import time
from datetime import UTC, datetime
from functools import cached_property
from pathlib import Path
from typing import Any

from celery import beat, states
from django.conf import settings
from django.core.cache import cache
from redis import Redis

from core import breaker

logger = logging.getLogger(__name__)

# After this long a round is taken to have died with its worker.
PRESUMED_LOST_S = 10
LONGEST_QUEUE = 100


class SparingScheduler(beat.Scheduler):
    """Sends a tick only when the task's last one is done, so that a slow or absent worker meets no pile.

    It keeps no file, which a kill could corrupt: on starting, every task is due.
    """

    def setup_schedule(self) -> None:
        self.merge_inplace(self.app.conf.beat_schedule)
        for entry in self.schedule.values():
            entry.last_run_at = datetime.fromtimestamp(0, UTC)

    @cached_property
    def broker(self) -> Redis:
        return Redis.from_url(settings.REDIS_URL, **breaker.TIMEOUTS)

    def apply_entry(self, entry: Any, producer: Any = None) -> None:
        _show_life()
        if breaker.shared_or_local(lambda: self._has_room(entry.task), lambda: False):
            super().apply_entry(entry, producer)

    def _has_room(self, name: str) -> bool:
        waiting = self.broker.llen(self.app.conf.task_default_queue)
        return waiting < LONGEST_QUEUE and cache.add(f"tick:{name}", True, PRESUMED_LOST_S)


def after_task(task: Any, state: str, **kwargs: Any) -> None:
    cache.delete(f"tick:{task.name}")
    _show_life()
    if state == states.SUCCESS:
        note_finished(task.name)


def note_finished(name: str) -> None:
    cache.set(f"finished:{name}", time.time(), None)


def finished_at(name: str) -> float:
    """When a round last ended without an error. If none is known, when that was first noticed."""
    cache.add(f"finished:{name}", time.time(), None)
    return float(cache.get(f"finished:{name}", time.time()))


def lags_s() -> dict[str, float]:
    timers = settings.TIMERS_S.items()
    return {name: max(0, time.time() - finished_at(name) - every_s) for name, every_s in timers}


def _show_life() -> None:
    if settings.ALIVE_FILE:
        Path(settings.ALIVE_FILE).touch()
