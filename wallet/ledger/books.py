"""The one way in which money moves."""

from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from django.db import connection

from wallet.ledger.models import SOURCES, Account, Kind, Reason, Transfer

LOCK_ID = 0x464946
LOCK_TIMEOUT = "20s"


class Name(NamedTuple):
    kind: Kind
    address: str = ""
    label: str = ""


TICKET_SUPPLY = Name(Kind.TICKET_SUPPLY)
TOKEN_SUPPLY = Name(Kind.TOKEN_SUPPLY)
BACKING = Name(Kind.BACKING)
FEES = Name(Kind.FEES)


@dataclass(frozen=True)
class Move:
    key: str
    source: Name
    target: Name
    units: int
    reason: Reason
    transaction_hash: str = ""


class LedgerError(Exception):
    """A caller's mistake, never a player's: services check before they post."""


def lock() -> None:
    """Take the books until the transaction ends. A game's own lock, if needed, comes before this one.

    One lock for all money: nearly every posting touches a shared account anyway, and so none can deadlock.
    """
    if not connection.in_atomic_block:
        raise LedgerError("Money moves only inside a transaction.")
    if connection.vendor == "postgresql":  # SQLite's immediate transactions already exclude one another.
        with connection.cursor() as cursor:
            cursor.execute("SELECT set_config('lock_timeout', %s, true)", [LOCK_TIMEOUT])
            cursor.execute("SELECT pg_advisory_xact_lock(%s)", [LOCK_ID])


def balance(name: Name) -> int:
    return Account.objects.filter(**name._asdict()).values_list("balance", flat=True).first() or 0


def post(*moves: Move, now: datetime) -> None:
    """Book the moves in order. A repeated one, and one of nothing, is passed over."""
    lock()
    for move in moves:
        if type(move.units) is not int or move.units < 0:
            raise LedgerError(f"{move.key}: an amount is a whole number of units, not {move.units!r}.")
        if move.units:
            _book(move, now)


def _book(move: Move, now: datetime) -> None:
    source, target = (
        Account.objects.get_or_create(**name._asdict())[0] for name in (move.source, move.target)
    )
    if earlier := Transfer.objects.filter(key=move.key).first():
        if (earlier.source_id, earlier.target_id, earlier.units) != (source.pk, target.pk, move.units):
            raise LedgerError(f"{move.key} was booked before, as something else.")
        return
    if source.balance < move.units and source.kind not in SOURCES:
        raise LedgerError(f"{move.key} needs {move.units} units, and {source} has {source.balance}.")
    Transfer.objects.create(
        key=move.key,
        source=source,
        target=target,
        units=move.units,
        reason=move.reason,
        transaction_hash=move.transaction_hash,
        created_at=now,
    )
