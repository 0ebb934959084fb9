"""An address's part of the ledger, newest first. A page costs the same however long the ledger is."""

from collections.abc import Container
from dataclasses import dataclass, replace
from datetime import datetime

from django.utils.translation import gettext as _

from wallet.amounts import UNIT
from wallet.extensions.blueprints import BLUEPRINTS
from wallet.fees import after_fee
from wallet.models import Account, Binding, Extension, Kind, Reason, Transfer

PAGE_SIZE = 20
# A claim's fee is booked just before its payout, in three parts and perhaps one more from the Treasury.
FEE_TRANSFERS = 4


@dataclass(frozen=True)
class Entry:
    id: int
    at: datetime
    reason: Reason
    kind: str
    # Below zero for what has left.
    units: int
    transaction_hash: str
    label: str
    # What was kept before `units` arrived, or out of them as they left.
    fee_units: int = 0
    # Of the reserve coin. Below zero for what was paid.
    reserve_units: int = 0
    # Of the stake that it made or gave back.
    stake_key: str = ""

    @property
    def is_one(self) -> bool:
        return abs(self.units) == UNIT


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
    found = []
    # One query for each side of each account walks an index. A single one with OR would sort them all.
    for account in Account.objects.filter(kind__in=kinds, address=address, label=""):
        sides = {1: transfers.filter(target=account), -1: transfers.filter(source=account)}
        if account.kind == Kind.REWARDS:
            # A reward's way to the chain is the site's business. It shows again when it is claimed.
            sides = {1: sides[1].exclude(reason=Reason.STRUCK), -1: sides[-1].filter(reason=Reason.VOIDED)}
        found += [(each, account.kind, sign) for sign, side in sides.items() for each in side[: size + 1]]
    found.sort(key=lambda row: -row[0].pk)
    shown = found[:size]
    details = Details([transfer for transfer, _kind, _sign in shown])
    return Page([details.entry(*row) for row in shown], shown[-1][0].pk if len(found) > size else None)


class Details:
    """Names and fees for one page of transfers, read from the transfers that were booked with them."""

    def __init__(self, transfers: list[Transfer]) -> None:
        addresses = Binding.objects.values_list("addresses", flat=True).first() or {}
        roles = {address: role for role, address in addresses.items()}
        contracts = Account.objects.filter(kind=Kind.TOKENS, address__in=roles)
        self.roles = {pk: roles[address] for pk, address in contracts.values_list("pk", "address")}
        labels = {
            each.addresses[role]: label
            for each in Extension.objects.filter(name__in=BLUEPRINTS)
            for role, label in BLUEPRINTS[each.name].payments.items()
        }
        payees = Account.objects.filter(kind=Kind.TOKENS, address__in=labels)
        self.payments = {pk: str(labels[address]) for pk, address in payees.values_list("pk", "address")}
        paid = {each.transaction_hash for each in transfers if each.reason in (Reason.CLAIMED, Reason.BOUGHT)}
        # By hash and not by id, since games book their transfers in between.
        self.booked = list(Transfer.objects.filter(transaction_hash__in=paid - {""}).order_by("pk"))
        returned = [_worth_key(each) for each in transfers if each.reason == Reason.RETURNED]
        self.kept = dict(
            Transfer.objects.filter(key__in=returned, target__kind=Kind.FEES).values_list("key", "units")
        )

    def entry(self, transfer: Transfer, kind: str, sign: int) -> Entry:
        reason, units, payer = Reason(transfer.reason), transfer.units, self.roles.get(transfer.source_id)
        if reason == Reason.SENT and payer == "treasury":
            reason = Reason.DIVIDEND
        entry = Entry(
            transfer.pk,
            transfer.created_at,
            reason,
            kind,
            sign * units,
            transfer.transaction_hash,
            str(reason.label),
        )
        match reason:
            case Reason.MINTED:
                return replace(entry, reserve_units=-units)
            case Reason.REDEEMED:
                return replace(entry, fee_units=units - after_fee(units), reserve_units=after_fee(units))
            case Reason.STAKED | Reason.RETURNED:
                fee_units = self.kept.get(_worth_key(transfer), 0)
                return replace(entry, fee_units=fee_units, stake_key=transfer.key.rpartition(":")[0])
            case Reason.SENT if transfer.target_id in self.payments:
                return replace(entry, label=self.payments[transfer.target_id])
            case Reason.SENT if payer == "fund":
                return replace(entry, label=_("Tokens granted by the Fund"))
            case Reason.SENT | Reason.CLAIMED if payer == "token" or self._is_authors_part(transfer):
                return replace(entry, label=_("The author’s part of a fee"))
            case Reason.CLAIMED:
                return replace(entry, fee_units=self._claim_fee(transfer))
            case Reason.BOUGHT if fee_units := self._claim_fee(transfer):
                return replace(entry, label=_("Reward claimed as tickets"), fee_units=fee_units)
        return entry

    def _paid_by_game(self, transfer: Transfer, steps: Container[int]) -> list[Transfer]:
        """In the same transaction, and so many rows away."""
        rows = [each for each in self.booked if each.transaction_hash == transfer.transaction_hash]
        own = sum(each.pk < transfer.pk for each in rows)
        near = (each for index, each in enumerate(rows) if index - own in steps)
        return [each for each in near if self.roles.get(each.source_id) == "game"]

    def _claim_fee(self, transfer: Transfer) -> int:
        return sum(each.units for each in self._paid_by_game(transfer, range(-FEE_TRANSFERS, 0)))

    def _is_authors_part(self, transfer: Transfer) -> bool:
        return any(self.roles.get(each.target_id) == "treasury" for each in self._paid_by_game(transfer, [1]))


def _worth_key(returned: Transfer) -> str:
    """The key of the transfer that booked the part of the same stake that did not come back."""
    return f"{returned.key.removesuffix(':return')}:worth"
