"""All that is random follows from a 32-byte seed. Stored games depend on this, so it never changes."""

import hashlib
import hmac
from collections.abc import Iterable
from functools import lru_cache

PLAYER_BYTES = 16


def draw(seed: bytes, label: str, i: int, n: int) -> int:
    mac = _keyed(bytes(seed)).copy()
    mac.update(f"{label}:{i}".encode("ascii"))
    return int.from_bytes(mac.digest(), "big") % n


# `hmac.digest` would give up the interpreter's lock at each draw, and wait for any busy thread.
@lru_cache(4096)
def _keyed(seed: bytes) -> hmac.HMAC:
    return hmac.new(seed, digestmod="sha256")


def pick(seed: bytes, label: str, k: int, n: int) -> list[int]:
    """The first `k` items of a Fisher–Yates shuffle of `0 … n-1`."""
    if k > n:
        raise ValueError(f"Cannot pick {k} of {n}.")
    # Only swapped places are kept, so that a deal costs the same at any difficulty.
    swapped: dict[int, int] = {}
    for i in range(k):
        j = i + draw(seed, label, i, n - i)
        swapped[i], swapped[j] = swapped.get(j, j), swapped.get(i, i)
    return [swapped[i] for i in range(k)]


def commitment(secret: bytes) -> str:
    return hashlib.sha256(secret).hexdigest()


def game_seed(secret: bytes, players_bytes: Iterable[bytes | None]) -> bytes:
    """`players_bytes` are in seat order; a missing one counts as zeros."""
    return hashlib.sha256(secret + b"".join(own or bytes(PLAYER_BYTES) for own in players_bytes)).digest()
