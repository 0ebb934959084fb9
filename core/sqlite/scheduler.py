"""Which thread of the embedded server may use SQLite next.

SQLite has one writer, and each query gives up the interpreter's lock. With ten busy threads, a transaction
waits for that lock hundreds of times, and every move waits for the transaction. So threads run one at a time,
and moves go between any two transactions. Every wait here is bounded, and only speed depends on it.
"""

import threading
import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager

# Outside a transaction, a thread that has run for this long lets the others go first.
SLICE_S = 0.05
# A thread that has made no query for this long is waiting for something else, such as the chain.
SILENCE_S, SILENCE_IN_TRANSACTION_S = 0.03, 0.25
MAX_WAIT_S = 1


class Scheduler:
    def __init__(self) -> None:
        self.is_on = False
        self._changed = threading.Condition()
        self._queue = deque[int]()
        self._running: int | None = None
        self._writing: int | None = None
        self._urgent = set[int]()
        self._began_at = self._seen_at = 0.0

    def before_query(self, *, begins: bool) -> None:
        """`begins` is for a query that starts a transaction."""
        me = threading.get_ident()
        if not self.is_on or me in self._urgent:
            return
        with self._changed:
            may_go_on = self._running == me and (
                not self._queue or time.monotonic() < self._began_at + SLICE_S
            )
            if not (may_go_on or self._writing == me):
                self._wait_for_turn(me)
            self._running, self._seen_at = me, time.monotonic()
            if begins:
                self._changed.wait_for(lambda: not self._urgent, MAX_WAIT_S)

    def in_transaction(self) -> None:
        """SQLite has given this thread its lock."""
        with self._changed:
            self._running = self._writing = threading.get_ident()
            self._seen_at = time.monotonic()

    def after_transaction(self) -> None:
        with self._changed:
            if self._writing == threading.get_ident():
                self._writing, self._seen_at = None, time.monotonic()
                self._changed.notify_all()

    def after_work(self) -> None:
        with self._changed:
            if self._running == threading.get_ident():
                self._running = None
                self._changed.notify_all()

    @contextmanager
    def urgently(self) -> Iterator[None]:
        """For a short write. It waits only for the transaction under way, and no other begins meanwhile."""
        with self._changed:
            self._urgent.add(threading.get_ident())
            self._changed.wait_for(lambda: self._writing is None, MAX_WAIT_S)
        try:
            yield
        finally:
            with self._changed:
                self._urgent.discard(threading.get_ident())
                self._changed.notify_all()

    def _wait_for_turn(self, me: int) -> None:
        if self._running == me:
            self._running = None
            self._changed.notify_all()
        self._queue.append(me)
        give_up_at = time.monotonic() + MAX_WAIT_S
        while not (self._queue[0] == me and self._is_free()) and time.monotonic() < give_up_at:
            self._changed.wait(SILENCE_S)
        self._queue.remove(me)
        self._began_at = time.monotonic()

    def _is_free(self) -> bool:
        silence_s = SILENCE_IN_TRANSACTION_S if self._running == self._writing else SILENCE_S
        return self._running is None or time.monotonic() > self._seen_at + silence_s


scheduler = Scheduler()
