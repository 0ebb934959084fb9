"""The one way in which money moves."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from django.db.models import QuerySet, Sum

from core import locks, prepared
from wallet.models import SOURCES, Account, Kind, Reason, Transfer
from wallet.signals import wake_settling


class Name(NamedTuple):
    kind: Kind
    address: str = ""
    label: str = ""


TICKET_SUPPLY = Name(Kind.TICKET_SUPPLY)
TOKEN_SUPPLY = Name(Kind.TOKEN_SUPPLY)
BACKING = Name(Kind.BACKING)
FEES = Name(Kind.FEES)


@dataclass(frozen=True)
class Posting:
    key: str
    source: Name
    target: Name
    units: int
    reason: Reason
    transaction_hash: str = ""


class LedgerError(Exception):
    """A caller's mistake, never a player's: services check before they post."""


def take_bridge() -> None:
    """Lock what goes to the chain or comes from it. Take this before changing a stored `Reward`."""
    locks.take(locks.Level.BRIDGE, "bridge")


def take_owners(*names: Name, player_ids: Iterable[int] = ()) -> None:
    """Lock the accounts' owners and the players at once. An owner is an address, or else a pot."""
    owners = (name.address or f"pot:{name.label}" for name in names if name.kind not in SOURCES)
    locks.take(locks.Level.OWNER, *owners, *(f"player:{pk}" for pk in player_ids))


def balance(name: Name) -> int:
    """For `FEES`, that of all fee accounts. A source keeps none, so its transfers are summed."""
    if name != FEES and name.kind not in SOURCES:
        return sum(account.balance for account in _accounts(*name) if account.balance > 0)
    accounts = Account.objects.filter(**({"kind": Kind.FEES} if name == FEES else name._asdict()))
    if name.kind in SOURCES:
        added, taken = (Transfer.objects.filter(**{side: accounts.get()}) for side in ("target", "source"))
        return _sum(added, "units") - _sum(taken, "units")
    return _sum(accounts.filter(balance__gt=0), "balance")


def paid_by(payer: Name, into: Name) -> Name:
    """Each payer has a fee account of their own, so that no two games write the same one."""
    if into != FEES or payer.kind == Kind.FEES:
        return into
    return Name(Kind.FEES, payer.address, "" if payer.address else payer.label)


def largest_fees() -> QuerySet[Account]:
    return Account.objects.filter(kind=Kind.FEES, balance__gt=0).order_by("-balance", "pk")


def gathering_fees(key: str, units: int) -> list[Posting]:
    """What brings that much from the payers' fee accounts into `FEES` itself. The caller holds the bridge."""
    postings = []
    for account in largest_fees():
        part, name = min(units, account.balance), Name(Kind.FEES, account.address, account.label)
        if part and name != FEES:
            postings.append(Posting(f"{key}:gathered:{account.pk}", name, FEES, part, Reason.SETTLED))
        units -= part
    return postings


def post(*postings: Posting, now: datetime) -> None:
    """Lock the owners, and book the postings in order. A repeated one, and one of nothing, is passed over."""
    for each in postings:
        if type(each.units) is not int or each.units < 0:
            raise LedgerError(f"{each.key}: an amount is a whole number of units, not {each.units!r}.")
    targets = [(each, paid_by(each.source, each.target)) for each in postings if each.units]
    take_owners(*(name for each, target in targets for name in (each.source, target)))
    for each, target in targets:
        _book(each, target, now)
    if any(target.kind in (Kind.SPENT, Kind.REWARDS, Kind.FEES) for _, target in targets):
        wake_settling(now=now)


def _book(posting: Posting, into: Name, now: datetime) -> None:
    source, target = _account(posting.source), _account(into)
    if earlier := prepared.first(_transfers(posting.key)):
        # Stored fees may have gone straight to `FEES`.
        is_same_target = earlier.target_id == target.pk or earlier.target.kind == target.kind == Kind.FEES
        if not is_same_target or (earlier.source_id, earlier.units) != (source.pk, posting.units):
            raise LedgerError(f"{posting.key} was booked before, as something else.")
        return
    if source.balance < posting.units and source.kind not in SOURCES:
        raise LedgerError(f"{posting.key} needs {posting.units} units, and {source} has {source.balance}.")
    Transfer.objects.create(
        key=posting.key,
        source=source,
        target=target,
        units=posting.units,
        reason=posting.reason,
        transaction_hash=posting.transaction_hash,
        created_at=now,
    )


def _account(name: Name) -> Account:
    return prepared.first(_accounts(*name)) or Account.objects.get_or_create(**name._asdict())[0]


@prepared.objects()
def _accounts(kind: str, address: str, label: str) -> QuerySet[Account]:
    return Account.objects.filter(kind=kind, address=address, label=label)


@prepared.objects()
def _transfers(key: str) -> QuerySet[Transfer]:
    return Transfer.objects.filter(key=key)


def _sum(rows: QuerySet[Account] | QuerySet[Transfer], field: str) -> int:
    return int(rows.aggregate(total=Sum(field, default=0))["total"])
