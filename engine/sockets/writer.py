"""The process's one writer of moves. Those that arrive during a commit, or just after it, share the next."""

import asyncio
import json
import time
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from threading import Lock
from typing import NamedTuple
from uuid import UUID

from django.db import IntegrityError, OperationalError, connection

from core.sqlite.scheduler import scheduler

# A commit costs far more than a row, so a busy process makes no more than one in this time.
GAP_S = 0.016
MAX_ROWS = 500


class Row(NamedTuple):
    """A `LoggedMove`, at a tenth of the cost."""

    run_id: UUID | None
    game_id: int | None
    number: int
    kind: str
    at_ms: int
    args: Mapping[str, int]


Batch = list[tuple[Row, "asyncio.Future[bool]"]]

_waiting: Batch = []
_is_committing = False
_lock = Lock()
_thread = ThreadPoolExecutor(1, "move-writer")


async def write(row: Row) -> bool:
    """True once the move is on disk; False if another writer took its number."""
    global _is_committing
    stored: asyncio.Future[bool] = asyncio.get_running_loop().create_future()
    with _lock:
        _waiting.append((row, stored))
        if not _is_committing:
            _thread.submit(_commit_waiting)
            _is_committing = True
    return await stored


def store_each(rows: list[Row]) -> list[bool]:
    try:
        try:
            _insert(rows)
        except OperationalError:
            # The database may have restarted since the last commit. No row can be stored twice.
            connection.close()
            _insert(rows)
    except IntegrityError:
        # One conflict must not fail the other moves of its commit.
        return [_insert_unless_taken(row) for row in rows]
    except Exception:
        connection.close()  # The next commit gets a new one, in case this one broke.
        raise
    return [True] * len(rows)


def release_connection() -> None:
    """The writer keeps its connection between commits. This hands it back."""
    _thread.submit(lambda: connection.close()).result()


def _commit_waiting() -> None:
    """On the writer's thread, which keeps the pace itself, so that a commit wakes the event loop once."""
    while batch := _next_batch():
        began = time.monotonic()
        outcome: list[bool] | Exception
        try:
            with scheduler.urgently():
                outcome = store_each([row for row, _ in batch])
        except Exception as error:
            outcome = error
        with suppress(RuntimeError):  # The loop has closed, and nobody waits.
            batch[-1][1].get_loop().call_soon_threadsafe(_answer, batch, outcome)
        time.sleep(max(0, began + GAP_S - time.monotonic()))


def _next_batch() -> Batch:
    global _is_committing
    with _lock:
        batch = _waiting[:MAX_ROWS]
        del _waiting[:MAX_ROWS]
        _is_committing = bool(batch)
    return batch


def _answer(batch: Batch, outcome: list[bool] | Exception) -> None:
    for index, (_, stored) in enumerate(batch):
        if stored.cancelled():
            continue
        if isinstance(outcome, Exception):
            stored.set_exception(outcome)
        else:
            stored.set_result(outcome[index])


def _insert_unless_taken(row: Row) -> bool:
    try:
        _insert([row])
    except IntegrityError:
        return False
    return True


def _insert(rows: list[Row]) -> None:
    """One statement that commits by itself. The ORM would take three, and several times the work."""
    places = ", ".join(["(%s, %s, %s, %s, %s, %s)"] * len(rows))
    values = [
        value
        for run_id, game_id, number, kind, at_ms, args in rows
        for value in (run_id and run_id.hex, game_id, number, kind, at_ms, json.dumps(args) if args else None)
    ]
    with connection.cursor() as cursor:
        cursor.execute(
            f"INSERT INTO engine_loggedmove (run_id, game_id, number, kind, at_ms, args) VALUES {places}",
            values,
        )
