"""Where games get their secrets and ids.

A simulation puts a seeded source here, so that it can be repeated.
"""

from random import Random, SystemRandom
from uuid import UUID

source: Random = SystemRandom()


def new_secret() -> bytes:
    return source.randbytes(32)


def new_id() -> UUID:
    return UUID(bytes=source.randbytes(16), version=4)
