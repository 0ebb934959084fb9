"""The calendar and the arithmetic of the Daily Round."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, time, timedelta, tzinfo

from engine import shares

PLAYS_PER_TICKET = 10
WINNERS = 10
MAX_SERVICE_PERCENT = 50


@dataclass(frozen=True)
class Split:
    prizes_units: list[int]
    service_units: int
    carried_units: int


def next_close(after: datetime, at: time, zone: tzinfo) -> datetime:
    """One for each local date: a time that comes twice counts once, and a skipped one comes late."""
    day = after.astimezone(zone).date() - timedelta(days=1)
    # Compared in UTC, since Python compares two times of one zone by their faces.
    while (close := datetime.combine(day, at, zone).astimezone(UTC)) <= after:
        day += timedelta(days=1)
    return close


def split(pot_units: int, totals: Sequence[int], service_percent: int) -> Split:
    """`totals` are in order of rank. A pot that nobody scored for carries over whole."""
    best = [total for total in totals[:WINNERS] if total]
    service_units = pot_units * service_percent // 100 if best else 0
    prizes_units = shares.split_down(pot_units - service_units, best)
    return Split(prizes_units, service_units, pot_units - service_units - sum(prizes_units))
