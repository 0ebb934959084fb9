"""An address's part of the ledger, newest first. A page costs the same however long the ledger is."""

from dataclasses import dataclass
from datetime import datetime

from wallet.ledger.models import Account, Kind, Reason, Transfer

PAGE_SIZE = 20


@dataclass(frozen=True)
class Entry:
    id: int
    at: datetime
    reason: Reason
    kind: str
    # Below zero for what has left.
    units: int
    transaction_hash: str


@dataclass(frozen=True)
class Page:
    entries: list[Entry]
    # The `before` of the next page, if there is one.
    older: int | None


def page(address: str, *, before: int | None = None, size: int = PAGE_SIZE) -> Page:
    kinds = [Kind.TICKETS, Kind.TOKENS, Kind.REWARDS]
    transfers = Transfer.objects.order_by("-id")
    if before is not None:
        transfers = transfers.filter(id__lt=before)
    entries = []
    # One query for each side of each account walks an index. A single one with OR would sort them all.
    for account in Account.objects.filter(kind__in=kinds, address=address, label=""):
        sides = {1: transfers.filter(target=account), -1: transfers.filter(source=account)}
        if account.kind == Kind.REWARDS:
            # A reward's way to the chain is the site's business. It shows again when it is claimed.
            sides = {1: sides[1].exclude(reason=Reason.STRUCK), -1: sides[-1].filter(reason=Reason.VOIDED)}
        entries += [
            Entry(
                each.pk,
                each.created_at,
                Reason(each.reason),
                account.kind,
                sign * each.units,
                each.transaction_hash,
            )
            for sign, side in sides.items()
            for each in side[: size + 1]
        ]
    entries.sort(key=lambda entry: -entry.id)
    return Page(entries[:size], entries[size - 1].id if len(entries) > size else None)
