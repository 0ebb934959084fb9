"""Locks that last until the transaction ends, and cannot deadlock.

A transaction waits only for locks of a higher level than all that it holds, and takes those in sorted order.
Any other lock is only tried: if someone has it, `atomic` rolls the transaction back and runs it again.
SQLite needs none of this, as its transactions already exclude one another.
"""

import time
from collections.abc import Callable
from enum import IntEnum
from functools import wraps
from hashlib import blake2b
from random import uniform
from typing import ParamSpec, TypeVar

from django.db import connection, transaction

P = ParamSpec("P")
T = TypeVar("T")

TIMEOUT_S = 20
GATE_KEY = 0x464946
ALL = 99  # the level of whoever has shut the gate, and so needs no other lock


class Level(IntEnum):
    BRIDGE = 1  # what goes to the chain or comes from it
    SERIES = 2  # a contest of several games, such as an event, a pool or a daily round
    GAME = 3  # a room or a run
    OWNER = 4  # a player, an address or a pot
    LEADERBOARD = 5


class Busy(Exception):
    """Another transaction has a lock for which this one may not wait."""


def atomic(function: Callable[P, T]) -> Callable[P, T]:
    """`transaction.atomic`, which starts again after `Busy`."""

    @wraps(function)
    def run(*args: P.args, **kwargs: P.kwargs) -> T:
        give_up_at = time.monotonic() + TIMEOUT_S
        while True:
            try:
                with transaction.atomic():
                    return function(*args, **kwargs)
            except Busy:
                if connection.in_atomic_block or time.monotonic() > give_up_at:
                    raise
                time.sleep(uniform(0.005, 0.05))

    return run


def take(level: Level, *names: str, shared: bool = False) -> None:
    """Lock the names. Those who take a name as `shared` exclude only those who do not."""
    if not _are_needed():
        return
    digests = (blake2b(f"{level}:{name}".encode(), digest_size=8).digest() for name in names)
    keys = sorted({int.from_bytes(digest, signed=True) for digest in digests})
    function = "advisory_xact_lock_shared" if shared else "advisory_xact_lock"
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT current_setting('fif.lock_level', true), set_config('lock_timeout', %s, true),"
            " pg_advisory_xact_lock_shared(%s)",
            [f"{TIMEOUT_S}s", GATE_KEY],
        )
        if (held := int(cursor.fetchone()[0] or 0)) == ALL:
            return
        if level > held:
            cursor.execute(
                f"SELECT set_config('fif.lock_level', %s, true), pg_{function}(key)"
                " FROM unnest(%s::bigint[]) AS key",
                [str(level.value), keys],
            )
        else:
            cursor.execute(f"SELECT pg_try_{function}(key) FROM unnest(%s::bigint[]) AS key", [keys])
            if not all(is_taken for (is_taken,) in cursor.fetchall()):
                raise Busy(names)


def take_players(*player_ids: int) -> None:
    """A player's lock covers their play limit, rating, engagement, power-ups and figures."""
    take(Level.OWNER, *(f"player:{pk}" for pk in player_ids))


def take_all() -> None:
    """Wait for every transaction that holds a lock, and keep new ones out. Call it before any `take`."""
    if _are_needed():
        with connection.cursor() as cursor:
            cursor.execute("SELECT set_config('lock_timeout', %s, true)", [f"{TIMEOUT_S}s"])
            cursor.execute("SELECT set_config('fif.lock_level', %s, true)", [str(ALL)])
            cursor.execute("SELECT pg_advisory_xact_lock(%s)", [GATE_KEY])


def _are_needed() -> bool:
    if not connection.in_atomic_block:
        raise transaction.TransactionManagementError("A lock is taken only inside a transaction.")
    return connection.vendor == "postgresql"
