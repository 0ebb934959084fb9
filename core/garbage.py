"""Python's collector of cycles, tuned for a process that holds many objects for all of its life."""

import atexit
import gc


def collect_rarely() -> None:
    """Call it before the large imports. Collections during them, and at exit, take a third of a short run."""
    gc.set_threshold(20_000, 20, 50)
    atexit.register(gc.freeze)
