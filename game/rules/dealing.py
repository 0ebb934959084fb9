"""Everything random, derived from a 32-byte seed. Stored games depend on it, so it never changes."""

import hashlib
import hmac
from collections.abc import Iterable
from functools import lru_cache
from math import comb

DECK_SIZE = 6
MAX_DIFFICULTY = 1900
MIN_CLOCK_S = 12
MAX_CLOCK_S = 76
PLAYER_BYTES = 16

Deck = list[int]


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


def bank_order(seed: bytes, size: int) -> list[int]:
    """The game's order of a bank's pictures. Difficulty `d` plays with the first `d`."""
    return pick(seed, "bank", min(size, MAX_DIFFICULTY), size)


def deal(seed: bytes, difficulty: int, attempt: int, shuffle: int) -> tuple[Deck, Deck]:
    """The top and the bottom deck, as places in the game's order of pictures."""
    top, bottom = _deal(bytes(seed), difficulty, attempt, shuffle)
    return top[:], bottom[:]


# A deal is needed once to show it, and again to judge the drop.
@lru_cache(4096)
def _deal(seed: bytes, difficulty: int, attempt: int, shuffle: int) -> tuple[Deck, Deck]:
    moment = f"{difficulty}:{attempt}:{shuffle}"
    return (
        pick(seed, f"top:{moment}", DECK_SIZE, difficulty),
        pick(seed, f"bottom:{moment}", DECK_SIZE, difficulty),
    )


def clock_seconds(seed: bytes, difficulty: int, attempt: int) -> int:
    return MIN_CLOCK_S + draw(seed, f"clock:{difficulty}:{attempt}", 0, MAX_CLOCK_S - MIN_CLOCK_S + 1)


def commitment(secret: bytes) -> str:
    return hashlib.sha256(secret).hexdigest()


def game_seed(secret: bytes, players_bytes: Iterable[bytes | None]) -> bytes:
    """`players_bytes` are in seat order; a missing one counts as zeros."""
    return hashlib.sha256(secret + b"".join(own or bytes(PLAYER_BYTES) for own in players_bytes)).digest()


def twin_chance(difficulty: int) -> float:
    """The chance that a deal holds at least one pair of twins."""
    return 1 - comb(difficulty - DECK_SIZE, DECK_SIZE) / comb(difficulty, DECK_SIZE)
