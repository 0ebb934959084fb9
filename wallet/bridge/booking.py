"""What each of the chain's logs does to the books. The caller holds their lock."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from typing import Any

from django.db.models import F
from web3.constants import ADDRESS_ZERO
from web3.contract.contract import ContractEvent
from web3.types import LogReceipt

from wallet.bridge.models import Attestation, Batch
from wallet.chain.deployment import Deployment
from wallet.ledger import books
from wallet.ledger.books import BACKING, FEES, TICKET_SUPPLY, TOKEN_SUPPLY, Move, Name
from wallet.ledger.models import Kind, Reason, Reward

ON_CHAIN = [Batch.Status.SETTLED, Batch.Status.RELEASED]


@dataclass(frozen=True)
class Event:
    deployment: Deployment
    args: Mapping[str, Any]
    transaction_hash: str
    index: int
    at: datetime

    def post(self, source: Name, target: Name, units: int, reason: Reason) -> None:
        key = f"log:{self.transaction_hash}:{self.index}"
        books.post(Move(key, source, target, units, reason, self.transaction_hash), now=self.at)


def book(deployment: Deployment, log: LogReceipt, at: datetime) -> None:
    game = deployment.game.events
    handlers: list[tuple[ContractEvent, Callable[[Event], None]]] = [
        (deployment.token.events.Transfer, _tokens_moved),
        (deployment.ticket.events.Transfer, _tickets_moved),
        (game.TicketsBought, _tickets_bought),
        (game.BatchSettled, _batch_settled),
        (game.BatchReleased, _batch_released),
        (game.BatchStruck, _batch_struck),
    ]
    for kind, handle in handlers:
        if (log["address"], log["topics"][0].to_0x_hex()) == (kind.address, kind.topic):
            args = kind.process_log(log)["args"]
            handle(Event(deployment, args, log["transactionHash"].to_0x_hex(), log["logIndex"], at))


def _tokens_moved(event: Event) -> None:
    sender, receiver = event.args["from"], event.args["to"]
    token, game = event.deployment.token.address, event.deployment.game.address
    reason = {token: Reason.REDEEMED, game: Reason.PAID}.get(receiver, Reason.SENT)
    reason = {ADDRESS_ZERO: Reason.MINTED, game: Reason.CLAIMED}.get(sender, reason)
    source, target = (
        TOKEN_SUPPLY if each == ADDRESS_ZERO else Name(Kind.TOKENS, each) for each in (sender, receiver)
    )
    if source != target:
        event.post(source, target, event.args["value"], reason)


def _tickets_bought(event: Event) -> None:
    event.post(TICKET_SUPPLY, Name(Kind.TICKETS, event.args["buyer"]), event.args["amount"], Reason.BOUGHT)


def _tickets_moved(event: Event) -> None:
    # Mints and burns are booked from the Game's own logs, which say why they happened.
    if event.args["from"] == event.deployment.fund.address and event.args["to"] != ADDRESS_ZERO:
        source, target = (Name(Kind.TICKETS, event.args[side]) for side in ("from", "to"))
        event.post(source, target, event.args["value"], Reason.GRANTED)


def _batch_settled(event: Event) -> None:
    logged = event.args["batch"]
    seen = Batch(
        number=logged["number"],
        burns=[[burn["player"], burn["amount"]] for burn in logged["burns"]],
        rewards=[
            [each["winner"], each["amount"], each["wins"], each["bestScore"]] for each in logged["rewards"]
        ],
        fee_units=logged["fees"],
        records_hash=logged["recordsHash"].hex(),
        foreign=True,
        created_at=event.at,
    )
    ours = Batch.objects.filter(number=seen.number).order_by("-pk")
    batch = next((each for each in ours if each.argument == seen.argument), seen)
    batch.status, batch.transaction_hash = Batch.Status.SETTLED, event.transaction_hash
    batch.release_at = datetime.fromtimestamp(event.args["releaseAt"], UTC)
    batch.save()
    # A foreign batch is not booked: striking it is the only cure, and that puts the chain back.
    if not batch.foreign:
        books.post(*_moves_of(batch), now=event.at)
        _count_rewards(batch, sign=-1)
        Attestation.objects.filter(record_hash__in=batch.record_hashes, batch=None).update(batch=batch)


def _batch_released(event: Event) -> None:
    Batch.objects.filter(number=event.args["number"], status__in=ON_CHAIN).update(
        status=Batch.Status.RELEASED
    )


def _batch_struck(event: Event) -> None:
    batch = Batch.objects.get(number=event.args["number"], status__in=ON_CHAIN)
    batch.status = Batch.Status.STRUCK
    batch.save(update_fields=["status"])
    if batch.foreign:
        return
    # The games were real, so what the batch carried is owed again and goes into a later one.
    undone = (
        Move(
            f"{move.key}:struck", move.target, move.source, move.units, Reason.STRUCK, event.transaction_hash
        )
        for move in _moves_of(batch)
    )
    books.post(*undone, now=event.at)
    _count_rewards(batch, sign=1)
    Attestation.objects.filter(batch=batch).update(batch=None)


def _moves_of(batch: Batch) -> list[Move]:
    fees = Move(
        f"batch:{batch.number}:fees", FEES, BACKING, batch.fee_units, Reason.SETTLED, batch.transaction_hash
    )
    burns = [
        replace(
            fees,
            key=f"batch:{batch.number}:burn:{address}",
            source=Name(Kind.SPENT, address),
            target=TICKET_SUPPLY,
            units=units,
        )
        for address, units in batch.burns
    ]
    rewards = [
        replace(
            fees, key=f"batch:{batch.number}:reward:{pk}", source=Name(Kind.REWARDS, address), units=units
        )
        for pk, (address, units, *_) in zip(batch.reward_ids, batch.rewards, strict=True)
    ]
    return [*burns, *rewards, fees]


def _count_rewards(batch: Batch, *, sign: int) -> None:
    for pk, (_, units, *_) in zip(batch.reward_ids, batch.rewards, strict=True):
        Reward.objects.filter(pk=pk).update(unsettled_units=F("unsettled_units") + sign * units)
