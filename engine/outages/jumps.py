"""Noticing that the machine's clock has been set, by comparing it with one that cannot be."""

import time
from time import monotonic

TOLERANCE_S = 0.25
# After the clock is set back, work that read it before must end before stored times are moved.
SETTLE_S = 5

_offset_s: float | None = None
_noticed_at: float | None = None


def watch() -> None:
    """Take the clock as it is now to be right. A process that never calls this notices no jump."""
    global _offset_s, _noticed_at
    _offset_s, _noticed_at = time.time() - monotonic(), None


def size_s() -> float:
    """How far the clock has been set since `watch`: negative if back, and 0 within the tolerance."""
    # Twice, as a thread that is held up between its two readings sees a jump that is none.
    for _ in range(2):
        if _offset_s is None or abs(jump_s := time.time() - monotonic() - _offset_s) <= TOLERANCE_S:
            return 0
    return jump_s


def is_settling() -> bool:
    global _noticed_at
    if size_s() >= 0:
        return False
    _noticed_at = _noticed_at or monotonic()
    return monotonic() - _noticed_at < SETTLE_S
