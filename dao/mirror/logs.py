"""What each of the contracts' logs does to the mirror. The caller holds its lock, and saves it."""

from collections.abc import Callable
from dataclasses import asdict, dataclass
from datetime import UTC, datetime, timedelta
from typing import Any

from django.db.models import F, Max
from eth_abi.abi import decode
from eth_utils.abi import collapse_if_tuple
from eth_utils.address import to_checksum_address
from eth_utils.crypto import keccak
from web3.constants import ADDRESS_ZERO
from web3.contract.contract import ContractEvent
from web3.types import LogReceipt

from core import live
from dao import figures, text
from dao.models import (
    SCALE,
    Checkpoint,
    Holder,
    Income,
    Member,
    Minting,
    Mirror,
    Payout,
    Proposal,
    Support,
    Vote,
)
from dao.payments import is_poll
from wallet.bridge.news import tell_owners
from wallet.chain.deployment import Deployment

SECOND = timedelta(seconds=1)
TALLIES = {Support.FOR: "for_units", Support.AGAINST: "against_units", Support.ABSTAIN: "abstain_units"}


@dataclass(frozen=True)
class Event:
    mirror: Mirror
    args: dict[str, Any]
    log: LogReceipt
    at: datetime

    @property
    def proposal_id(self) -> str:
        return f"{self.args['proposalId']:064x}"

    def note(self, **fields: Any) -> None:
        """On the proposal, whose state is then worked out again."""
        Proposal.objects.filter(pk=self.proposal_id).update(due_at=self.at, **fields)


def apply(deployment: Deployment, mirror: Mirror, logs: list[tuple[LogReceipt, datetime]]) -> None:
    treasury, fund = deployment.treasury.events, deployment.fund.events
    handlers: list[tuple[ContractEvent, Callable[[Event], None]]] = [
        (treasury.Transfer, _shares_moved),
        (treasury.Income, _income_shared),
        (treasury.Withdrawn, _dividends_withdrawn),
        (deployment.votes.events.Transfer, _votes_minted),
        (deployment.votes.events.DelegateChanged, _delegated),
        (deployment.votes.events.DelegateVotesChanged, _weight_changed),
        (deployment.badge.events.MetadataUpdate, _badge_changed),
        (fund.ProposalCreated, _proposed),
        (fund.VoteCast, _voted),
        (fund.VoteCastWithParams, _voted),
        (fund.ProposalQueued, _queued),
        (fund.ProposalExecuted, lambda event: event.note(executed_at=event.at)),
        (fund.ProposalCanceled, lambda event: event.note(cancelled_at=event.at)),
        (fund.TokensPaid, _paid),
        (fund.TicketsPaid, _paid),
    ]
    for log, at in logs:
        for kind, handle in handlers:
            if (log["address"], log["topics"][0].to_0x_hex()) == (kind.address, kind.topic):
                handle(Event(mirror, _arguments(kind, log), log, at))


def _arguments(kind: ContractEvent, log: LogReceipt) -> dict[str, Any]:
    """Strings stay bytes. web3 would raise on one that is not UTF-8, and so stop the mirror for good."""
    fields: list[Any] = sorted(kind.abi["inputs"], key=lambda field: not field["indexed"])
    types = [collapse_if_tuple(field).replace("string", "bytes") for field in fields]
    indexed = len(log["topics"]) - 1
    values = decode(types[:indexed], b"".join(log["topics"][1:])) + decode(types[indexed:], log["data"])
    return {
        field["name"]: to_checksum_address(value) if field["type"] == "address" else value
        for field, value in zip(fields, values, strict=True)
    }


def _shares_moved(event: Event) -> None:
    shares = event.args["value"]
    for address, change in ((event.args["from"], -shares), (event.args["to"], shares)):
        if address == ADDRESS_ZERO:
            event.mirror.shares_sold -= change
        elif change:
            holder = _credited(event.mirror, address)
            holder.shares += change
            holder.save()
            tell_owners(address)


def _income_shared(event: Event) -> None:
    units, shares = event.args["amount"], event.args["shares"]
    if shares:
        event.mirror.income_units += units
        event.mirror.per_share_scaled += -(-units * SCALE // shares)
        Income.objects.create(timestamp=int(event.at.timestamp()), units=units)
        live.publish("dividends")


def _dividends_withdrawn(event: Event) -> None:
    holder = _credited(event.mirror, event.args["holder"])
    holder.earned_scaled -= event.args["amount"] * SCALE
    holder.withdrawn_units += event.args["amount"]
    holder.save()
    tell_owners(holder.address)


def _credited(mirror: Mirror, address: str) -> Holder:
    holder = Holder.objects.filter(pk=address).first() or Holder(address=address)
    holder.earned_scaled, holder.per_share_seen_scaled = holder.owed_scaled(mirror), mirror.per_share_scaled
    return holder


def _votes_minted(event: Event) -> None:
    address, units = event.args["to"], event.args["value"]
    Minting.objects.create(address=address, units=units, at=event.at)
    if not Member.objects.filter(pk=address).update(votes_units=F("votes_units") + units):
        Member.objects.create(address=address, votes_units=units)
    tell_owners(address)


def _delegated(event: Event) -> None:
    address, delegate = event.args["delegator"], event.args["toDelegate"]
    Member.objects.update_or_create(
        pk=address, defaults={"delegate": "" if delegate == address else delegate}
    )
    tell_owners(address)


def _weight_changed(event: Event) -> None:
    address, units = event.args["delegate"], event.args["newVotes"]
    Checkpoint.objects.create(address=address, units=units, at=event.at)
    if not Member.objects.filter(pk=address).update(weight_units=units):
        Member.objects.create(address=address, weight_units=units)
    tell_owners(address)


def _badge_changed(event: Event) -> None:
    address = to_checksum_address(event.args["id"].to_bytes(20))
    Member.objects.filter(pk=address).update(badge_block=event.log["blockNumber"])


def _proposed(event: Event) -> None:
    args, terms = event.args, event.mirror.terms
    logged = zip(args["targets"], args["values"], args["calldatas"], strict=True)
    calls = [[to_checksum_address(target), wei, data.hex()] for target, wei, data in logged]
    Proposal.objects.create(
        id=event.proposal_id,
        number=Proposal.objects.aggregate(last=Max("number", default=0))["last"] + 1,
        proposer=args["proposer"],
        transaction_hash=event.log["transactionHash"].to_0x_hex(),
        description_hash=keccak(args["description"]).hex(),
        calls=calls,
        is_poll=is_poll(calls, fund=event.log["address"]),
        quorum_units=figures.quorum_units(terms, before=event.at),
        created_at=event.at,
        opens_at=_time(args["voteStart"]) + SECOND,
        closes_at=_time(args["voteEnd"]) + SECOND,
        expires_at=_time(args["voteEnd"] + terms.grace_period_s) + SECOND,
        due_at=event.at,
        **asdict(text.read_wording(args["description"])),
    )


def _voted(event: Event) -> None:
    args, tally = event.args, TALLIES[event.args["support"]]
    Vote.objects.create(
        proposal_id=event.proposal_id,
        voter=args["voter"],
        support=args["support"],
        units=args["weight"],
        reason=text.read_text(args["reason"], text.LONGEST_REASON),
        at=event.at,
    )
    event.note(**{tally: F(tally) + args["weight"]})
    tell_owners(args["voter"])


def _queued(event: Event) -> None:
    eta = event.args["etaSeconds"]
    expires_at = _time(eta + event.mirror.terms.grace_period_s) + SECOND
    event.note(queued_at=event.at, unlocks_at=_time(eta), expires_at=expires_at)


def _paid(event: Event) -> None:
    Payout.objects.create(units=event.args["amount"], at=event.at)


def _time(timestamp: int) -> datetime:
    return datetime.fromtimestamp(timestamp, UTC)
