"""Python's collector of cycles, tuned for a process that holds many objects for all of its life."""

import atexit
import gc


def collect_rarely() -> None:
    """Call it before the large imports. Collections during them, and at exit, take a third of a short run."""
    gc.set_threshold(20_000, 20, 50)
    atexit.register(gc.freeze)


def collect_in_short_steps() -> None:
    """For a server that has started. A collection stalls every socket, for as long as its objects take.

    What start-up made is left out. Young objects are collected a few thousand at a time, and old ones seldom.
    """
    gc.freeze()
    gc.set_threshold(2_000, 2, 100)
