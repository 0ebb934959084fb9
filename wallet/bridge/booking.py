"""What each of the chain's logs does to the books. The caller holds the bridge's lock."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

from django.db.models import F
from eth_typing import ChecksumAddress
from web3.constants import ADDRESS_ZERO
from web3.contract.contract import ContractEvent
from web3.types import LogReceipt

from core import live
from wallet.bridge import news
from wallet.chain.deployment import Deployment
from wallet.ledger import books
from wallet.ledger.books import BACKING, FEES, TICKET_SUPPLY, TOKEN_SUPPLY, Name, Posting
from wallet.models import Attestation, Batch, Bridge, Claim, Kind, Reason, Reward

ON_CHAIN = [Batch.Status.SETTLED, Batch.Status.RELEASED]


@dataclass(frozen=True)
class Event:
    deployment: Deployment
    args: Mapping[str, Any]
    transaction_hash: str
    key: str
    at: datetime
    previous: LogReceipt | None

    def post(self, source: Name, target: Name, units: int, reason: Reason) -> None:
        if source != target:  # Anyone may send tokens to themselves.
            books.post(Posting(self.key, source, target, units, reason, self.transaction_hash), now=self.at)
            news.tell_owners(source.address, target.address)


def watched(deployment: Deployment) -> list[ChecksumAddress]:
    return [
        deployment.token.address,
        deployment.ticket.address,
        deployment.game.address,
        deployment.treasury.address,
    ]


def arguments(kind: ContractEvent, log: LogReceipt) -> Mapping[str, Any] | None:
    """The log's arguments, if it is of this kind."""
    if log["address"] != kind.address or log["topics"][0].to_0x_hex() != kind.topic:
        return None
    args: Mapping[str, Any] = kind.process_log(log)["args"]
    return args


def book(
    deployment: Deployment, log: LogReceipt, at: datetime, *, previous: LogReceipt | None, epoch: int
) -> None:
    game = deployment.game.events
    handlers: list[tuple[ContractEvent, Callable[[Event], None]]] = [
        (deployment.token.events.Transfer, _tokens_moved),
        (deployment.ticket.events.Transfer, _tickets_moved),
        (game.TicketsBought, _tickets_bought),
        (game.Claimed, lambda event: news.note_claim(event.args["winner"])),
        (game.BatchSettled, _batch_settled),
        (game.BatchReleased, _batch_released),
        (game.BatchStruck, _batch_struck),
        (game.WoundDown, lambda event: Bridge.note(wound_down_at=event.at)),
        (game.Refunded, _tickets_refunded),
    ]
    transaction_hash = log["transactionHash"].to_0x_hex()
    # With the epoch, since a transaction that was orphaned and taken back may be mined again.
    key = f"log:{transaction_hash}:{log['logIndex']}:{epoch}"
    for kind, handle in handlers:
        if args := arguments(kind, log):
            handle(Event(deployment, args, transaction_hash, key, at, previous))


def _tokens_moved(event: Event) -> None:
    sender, receiver = event.args["from"], event.args["to"]
    token, game = event.deployment.token.address, event.deployment.game.address
    reason = {token: Reason.REDEEMED, game: Reason.PAID}.get(receiver, Reason.SENT)
    reason = {ADDRESS_ZERO: Reason.MINTED, game: Reason.CLAIMED}.get(sender, reason)
    # The Treasury logs a purchase just before it takes the price, which goes straight on.
    if event.previous and arguments(event.deployment.treasury.events.SharesBought, event.previous):
        reason = Reason.SHARES
    # A refund burns its tickets just before it pays, and has no fee as a claim has.
    if sender == game and event.previous and event.previous["address"] == event.deployment.ticket.address:
        reason = Reason.SENT
    if sender == event.deployment.fund.address:
        news.tell_of_grant(receiver, Kind.TOKENS, event.args["value"], key=event.key, now=event.at)
    if event.deployment.fund.address in (sender, receiver):
        live.publish("chain")
    source, target = (
        TOKEN_SUPPLY if each == ADDRESS_ZERO else Name(Kind.TOKENS, each) for each in (sender, receiver)
    )
    event.post(source, target, event.args["value"], reason)


def _tickets_bought(event: Event) -> None:
    event.post(TICKET_SUPPLY, Name(Kind.TICKETS, event.args["buyer"]), event.args["amount"], Reason.BOUGHT)


def _tickets_moved(event: Event) -> None:
    # Mints and burns are booked from the Game's own logs, which say why they happened.
    if event.args["from"] == event.deployment.fund.address and event.args["to"] != ADDRESS_ZERO:
        source, target = (Name(Kind.TICKETS, event.args[side]) for side in ("from", "to"))
        event.post(source, target, event.args["value"], Reason.GRANTED)
        news.tell_of_grant(event.args["to"], Kind.TICKETS, event.args["value"], key=event.key, now=event.at)


def _tickets_refunded(event: Event) -> None:
    """The chain refunds also what the site had staked or spent, so only the free tickets are booked."""
    tickets = Name(Kind.TICKETS, event.args["holder"])
    books.take_owners(tickets)
    event.post(tickets, TICKET_SUPPLY, books.balance(tickets), Reason.WOUND_DOWN)


def _batch_settled(event: Event) -> None:
    batch = record(logged_batch(event.args, event.transaction_hash, event.at))
    # A foreign batch is not booked: striking it puts the chain back, and failing that staff reconcile.
    if not batch.foreign:
        settle(batch, event.key, event.at)


def _batch_released(event: Event) -> None:
    Batch.objects.filter(number=event.args["number"], status__in=ON_CHAIN).update(
        status=Batch.Status.RELEASED
    )


def _batch_struck(event: Event) -> None:
    batch = Batch.objects.get(number=event.args["number"], status__in=ON_CHAIN)
    batch.status = Batch.Status.STRUCK
    batch.save(update_fields=["status"])
    if not batch.foreign:
        unsettle(batch, event.key, Reason.STRUCK, event.transaction_hash, event.at)


def logged_batch(args: Mapping[str, Any], transaction_hash: str, at: datetime) -> Batch:
    logged = args["batch"]
    return Batch(
        number=logged["number"],
        status=Batch.Status.SETTLED,
        burns=[[burn["player"], burn["amount"]] for burn in logged["burns"]],
        rewards=[
            [each["winner"], each["amount"], each["wins"], each["bestScore"]] for each in logged["rewards"]
        ],
        fee_units=logged["fees"],
        records_hash=logged["recordsHash"].hex(),
        foreign=True,
        created_at=at,
        release_at=datetime.fromtimestamp(args["releaseAt"], UTC),
        transaction_hash=transaction_hash,
    )


def record(seen: Batch) -> Batch:
    """Save what the chain says of a batch. It is foreign unless the site signed one just like it."""
    known = Batch.objects.filter(number=seen.number).order_by("-pk")
    batch = next((each for each in known if each.argument == seen.argument), seen)
    batch.status, batch.release_at, batch.transaction_hash = (
        seen.status,
        seen.release_at,
        seen.transaction_hash,
    )
    batch.save()
    return batch


def settle(batch: Batch, key: str, at: datetime) -> None:
    books.post(*books.gathering_fees(key, batch.fee_units), *_postings_of(batch, key), now=at)
    _count_rewards(batch, sign=-1)
    # A reward that has grown since the operator claimed it is claimed again.
    Claim.objects.filter(reward__in=batch.reward_ids, due_at=None).update(due_at=batch.created_at, tries=0)
    Attestation.objects.filter(record_hash__in=batch.record_hashes, batch=None).update(batch=batch)


def unsettle(batch: Batch, key: str, reason: Reason, transaction_hash: str, at: datetime) -> None:
    """The games were real, so what the batch carried is owed again and goes into a later one."""
    undone = (
        Posting(each.key, each.target, each.source, each.units, reason, transaction_hash)
        for each in _postings_of(batch, key)
    )
    books.post(*undone, now=at)
    _count_rewards(batch, sign=1)
    Attestation.objects.filter(batch=batch).update(batch=None)


def _postings_of(batch: Batch, key: str) -> list[Posting]:
    def posting(part: str, source: Name, target: Name, units: int) -> Posting:
        return Posting(f"{key}:{part}", source, target, units, Reason.SETTLED, batch.transaction_hash)

    burns = [
        posting(f"burn:{address}", Name(Kind.SPENT, address), TICKET_SUPPLY, units)
        for address, units in batch.burns
    ]
    rewards = [
        posting(f"reward:{pk}", Name(Kind.REWARDS, address), BACKING, units)
        for pk, (address, units, *_) in zip(batch.reward_ids, batch.rewards, strict=True)
    ]
    return [*burns, *rewards, posting("fees", FEES, BACKING, batch.fee_units)]


def _count_rewards(batch: Batch, *, sign: int) -> None:
    for pk, (_, units, *_) in zip(batch.reward_ids, batch.rewards, strict=True):
        Reward.objects.filter(pk=pk).update(unsettled_units=F("unsettled_units") + sign * units)
