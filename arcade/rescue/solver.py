"""Finds a way to win from what a player sees. It knows nothing of how levels are built."""

from functools import lru_cache
from heapq import heappop, heappush
from itertools import count

from arcade.rescue.tower import DANGERS, DOOR, FLOOR, GOLD, HERO, WON, Tower, occupied, pull


@lru_cache(512)
def solve(tower: Tower, max_towers: int = 10**6) -> tuple[int, ...] | None:
    """Pins that win in this order, or None if none is found. The most hopeful tower is tried first."""
    order, seen = count(), {tower}
    waiting: list[tuple[int, int, Tower, tuple[int, ...]]] = [(0, 0, tower, ())]
    while waiting and len(seen) <= max_towers:
        _, _, before, pulled = heappop(waiting)
        for pin in _worth_pulling(before):
            after, outcome = pull(before, pin)
            if outcome == WON:
                return _trimmed(tower, (*pulled, pin))
            if not outcome and after not in seen:
                seen.add(after)
                heappush(waiting, (_cost(after), -next(order), after, (*pulled, pin)))
    return None


def outcome_of(tower: Tower, pins: tuple[int, ...]) -> str:
    for pin in pins:
        tower, outcome = pull(tower, pin)
        if outcome:
            return outcome
    return ""


def _worth_pulling(tower: Tower) -> list[int]:
    """A pin under an empty room can wait until something lies on it, unless that would fall out beside it."""
    return [
        pin
        for pin in sorted(tower.pins)
        if pin % 3 == DOOR or tower.things[pin // 3] or pin + 1 - 2 * (pin % 3) in tower.gaps
    ]


def _cost(tower: Tower) -> int:
    """A guess. Pins that are out count too, so that needless pulls are tried last."""
    work = 2 * len(tower.gaps)
    for room in occupied(tower):
        if (held := tower.things[room]) & DANGERS:
            work += 20 if held & (GOLD | HERO) else 3
        if held & GOLD:
            work += 2 + room // FLOOR
    return work


def _trimmed(tower: Tower, pins: tuple[int, ...]) -> tuple[int, ...]:
    for needless in pins[-2::-1]:
        fewer = tuple(pin for pin in pins if pin != needless)
        if outcome_of(tower, fewer) == WON:
            pins = fewer
    return pins
