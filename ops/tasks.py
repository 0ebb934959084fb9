"""Deadlines under Celery: beat sends a task for each kind that is due, and any worker takes it."""

import logging
from pathlib import Path
from typing import Any

from celery import beat, shared_task
from django.conf import settings
from django.core.cache import cache
from django.db import DatabaseError, connection
from django.utils import timezone
from kombu.exceptions import OperationalError

from core import breaker, deadlines

logger = logging.getLogger(__name__)

# A task that has waited this long is dropped, and another is sent.
EXPIRES_S = 10


@shared_task
def work(kind: str) -> None:
    cache.delete(_queued_key(kind))
    deadlines.work(kind)
    _show_life()


class Scheduler(beat.Scheduler):
    """At most one task of each kind waits, so a slow or absent worker meets no pile. It keeps no file."""

    _has_started = False

    def tick(self, *args: Any, **kwargs: Any) -> float:
        _show_life()
        try:
            if not self._has_started:
                deadlines.start_chores(now=timezone.now())
                self._has_started = True
            for kind in deadlines.due_kinds(now=timezone.now()):
                if cache.add(_queued_key(kind), True, EXPIRES_S) and not breaker.is_open():
                    work.apply_async((kind,), expires=EXPIRES_S)
        except (DatabaseError, OperationalError) as error:
            logger.warning("Deadlines wait: %s", error)
            connection.close()
            return 1
        return deadlines.POLL_S


def _queued_key(kind: str) -> str:
    """Django warns of a cache key with a space in it."""
    return f"queued:{kind.replace(' ', '_')}"


def _show_life() -> None:
    if settings.ALIVE_FILE:
        Path(settings.ALIVE_FILE).touch()
