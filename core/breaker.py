"""Going on without Redis. Nothing in it is worth locking a player out of a staked game."""

import logging
import time
from collections.abc import Callable
from typing import TypeVar

from redis import RedisError

logger = logging.getLogger(__name__)

T = TypeVar("T")
TIMEOUTS: dict[str, float] = {"socket_connect_timeout": 1, "socket_timeout": 2}
# A Redis that has vanished costs a time-out for each try, so it is left alone for a while.
REST_S = 3

_rests_until = 0.0


def shared_or_local(shared: Callable[[], T], local: Callable[[], T]) -> T:
    global _rests_until
    if not is_open():
        try:
            return shared()
        except RedisError as error:
            _rests_until = time.monotonic() + REST_S
            logger.warning("Going on without Redis: %s", error)
    return local()


def is_open() -> bool:
    return time.monotonic() < _rests_until
