"""Child processes that do the painting.

Threads would not do: drawing an SVG holds the interpreter's lock, and with it every socket, for 6 ms.
"""

import multiprocessing
import os
import signal
from collections.abc import Callable
from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
from threading import Lock, Thread
from typing import ParamSpec

P = ParamSpec("P")
PAINTERS = 2

_pool: ProcessPoolExecutor | None = None
_lock = Lock()


def paint(job: Callable[P, bytes], *args: P.args, **kwargs: P.kwargs) -> bytes:
    pool = _painters()
    try:
        return pool.submit(job, *args, **kwargs).result()
    except BrokenProcessPool:
        return _painters(broken=pool).submit(job, *args, **kwargs).result()


def _painters(broken: ProcessPoolExecutor | None = None) -> ProcessPoolExecutor:
    global _pool
    with _lock:
        if _pool is None or _pool is broken:
            _pool = ProcessPoolExecutor(PAINTERS, multiprocessing.get_context("spawn"), _settle_in)
        return _pool


def _settle_in() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the server, which then stops its painters.
    os.nice(5)
    Thread(target=_die_with_parent, daemon=True).start()


def _die_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
