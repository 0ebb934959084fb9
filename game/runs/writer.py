"""The process's one writer of moves. Those that arrive during a commit share the next one."""

import asyncio
from concurrent.futures import Future, ThreadPoolExecutor
from queue import SimpleQueue

from django.db import connection

from game.runs import log
from game.runs.models import LoggedMove

_waiting: SimpleQueue[tuple[LoggedMove, Future[bool]]] = SimpleQueue()
_thread = ThreadPoolExecutor(1, "move-writer")


async def write(row: LoggedMove) -> bool:
    """True once the move is on disk; False if another writer took its number."""
    stored: Future[bool] = Future()
    _waiting.put((row, stored))
    _thread.submit(_commit_waiting)
    return await asyncio.wrap_future(stored)


def store_each(rows: list[LoggedMove]) -> list[bool]:
    if log.append(rows):
        return [True] * len(rows)
    # One conflict must not fail the other moves of its commit.
    return [log.append([row]) for row in rows]


def _commit_waiting() -> None:
    waiting = [_waiting.get() for _ in range(_waiting.qsize())]
    batch = [(row, stored) for row, stored in waiting if stored.set_running_or_notify_cancel()]
    if not batch:
        return
    try:
        outcomes = store_each([row for row, _ in batch])
    except Exception as error:
        for _, stored in batch:
            stored.set_exception(error)
        connection.close()  # The next commit gets a new one, in case this one broke.
    else:
        for (_, stored), outcome in zip(batch, outcomes, strict=True):
            stored.set_result(outcome)


def release_connection() -> None:
    """The writer keeps its connection between commits. This hands it back."""
    _thread.submit(lambda: connection.close()).result()
