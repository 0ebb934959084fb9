"""What a proposal will do, read from its calls alone."""

from dataclasses import dataclass
from typing import Any

from eth_abi.abi import decode, encode
from eth_abi.exceptions import DecodingError
from eth_utils.abi import function_signature_to_4byte_selector
from eth_utils.address import to_checksum_address

from dao.people import Party, parties
from wallet.actions import money
from wallet.models import Binding

ARGUMENTS = ["address", "uint256"]
SELECTORS = {
    "tickets": function_signature_to_4byte_selector("payTickets(address,uint256)"),
    "tokens": function_signature_to_4byte_selector("payTokens(address,uint256)"),
}
POLL = function_signature_to_4byte_selector("poll()")


@dataclass(frozen=True)
class Payment:
    kind: str
    to: Party
    units: int

    @property
    def data(self) -> bytes:
        return SELECTORS[self.kind] + encode(ARGUMENTS, [self.to.address, self.units])

    @property
    def amount(self) -> str:
        return money.tickets(self.units) if self.kind == "tickets" else money.tokens(self.units)

    @property
    def is_lost(self) -> bool:
        """Of the site's contracts only the Treasury can use a payment: it shares tokens out."""
        return bool(self.to.contract) and (self.to.contract, self.kind) != ("treasury", "tokens")


@dataclass(frozen=True)
class UnknownCall:
    target: str
    wei: int
    data: str


@dataclass(frozen=True)
class Effects:
    payments: list[Payment]
    unknown: list[UnknownCall]
    is_poll: bool = False

    @property
    def total_units(self) -> int:
        """A ticket costs the Fund a token."""
        return sum(payment.units for payment in self.payments)


def is_poll(calls: list[Any], *, fund: str) -> bool:
    return calls == [[fund, 0, POLL.hex()]]


def effects_of(*proposals_calls: list[Any]) -> list[Effects]:
    """For many proposals at once, so that the recipients take one query."""
    fund = Binding.objects.get().addresses["fund"]
    decoded = [
        [] if is_poll(calls, fund=fund) else [_decode(fund, *call) for call in calls]
        for calls in proposals_calls
    ]
    known = parties(each[1] for calls in decoded for each in calls if isinstance(each, tuple))
    return [
        Effects(
            [Payment(each[0], known[each[1]], each[2]) for each in calls if isinstance(each, tuple)],
            [each for each in calls if isinstance(each, UnknownCall)],
            is_poll=not calls,
        )
        for calls in decoded
    ]


def _decode(fund: str, target: str, wei: int, data: str) -> tuple[str, str, int] | UnknownCall:
    """The Fund refuses other calls when they are proposed. The page does not rely on that."""
    raw = bytes.fromhex(data)
    kind = next((kind for kind, selector in SELECTORS.items() if raw[:4] == selector), None)
    if kind is None or target != fund or wei or len(raw) != 4 + 2 * 32:
        return UnknownCall(target, wei, data)
    try:
        to, units = decode(ARGUMENTS, raw[4:])
    except DecodingError:
        return UnknownCall(target, wei, data)
    return kind, to_checksum_address(to), units
