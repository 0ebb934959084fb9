"""The way on when ledger and chain have parted for good: the chain is right, and the ledger is corrected."""

from dataclasses import dataclass
from datetime import datetime

from django.conf import settings
from django.db import transaction

from players.refusals import Refusal
from wallet.addresses import parse_address
from wallet.amounts import format_units
from wallet.audit import OWED_KINDS, read_books
from wallet.bridge import booking, indexer, outbox
from wallet.bridge.history import History
from wallet.bridge.models import Batch, Bridge, Outgoing
from wallet.chain.deployment import Deployment
from wallet.ledger import books
from wallet.ledger.books import BACKING, FEES, TICKET_SUPPLY, TOKEN_SUPPLY, Move, Name
from wallet.ledger.models import Kind, Reason

ATTEMPTS = 3


@dataclass(frozen=True)
class Outcome:
    block: int
    tickets: dict[str, int]  # what each address gains, or loses
    shortfall_units: int  # what pots, rewards and fees lack; below zero, a surplus


def reconcile(deployment: Deployment, *, payer: str | None, apply: bool, now: datetime) -> Outcome:
    """Correct the ledger and end the halt, with `payer`'s tickets for any shortfall. Or only work it out."""
    chain, history = deployment.chain, History(deployment)
    _halted_bridge()
    indexer.check_identity(chain)
    # Under a foreign batch the indexer goes on, and may overtake a long read. The next read is short.
    for _ in range(ATTEMPTS):
        with chain.explained():
            block = chain.eth.block_number - settings.CONFIRMATIONS
            _see_own_transactions_through(deployment, block, resend=apply)
            history.read_to(block, now)
        with transaction.atomic():
            books.lock()
            bridge = _halted_bridge()
            if history.block >= (bridge.indexed_block or 0):
                outcome = _correct(history, bridge.epoch + 1, payer, apply, now)
                transaction.set_rollback(not apply)
                return outcome
    raise Refusal(f"The node may only be behind. Go on once it confirms block {bridge.indexed_block}.")


def _halted_bridge() -> Bridge:
    if not (bridge := Bridge.get()).stops_settling:
        raise Refusal(
            "The bridge is not halted and the audit has found no breach, so there is nothing to reconcile."
        )
    return bridge


def _correct(history: History, epoch: int, payer: str | None, apply: bool, now: datetime) -> Outcome:
    key = f"reconciled:{epoch}"
    _correct_batches(history, key, now)
    tickets = _correct_balances(history, key, now)
    totals = read_books().totals
    shortfall = sum(totals[kind] for kind in OWED_KINDS) - history.pots_units - totals[Kind.SPENT]
    if apply:
        _cover(shortfall, payer, key, now)
    Outgoing.objects.filter(is_open=True).update(is_open=False)
    Bridge.note(
        indexed_block=history.block, indexed_hash=history.block_hash, epoch=epoch, halted="", retry_at=None
    )
    return Outcome(history.block, tickets, shortfall)


def _see_own_transactions_through(deployment: Deployment, block: int, *, resend: bool) -> None:
    """An orphaned batch is still validly signed. Mined after its successor was built, it would pay twice."""
    chain = deployment.chain
    operator = parse_address(chain.read(deployment.game.functions.operator(), block))
    unused = Outgoing.objects.filter(
        signer=operator, nonce__gte=chain.eth.get_transaction_count(operator, block)
    )
    waiting = {outgoing.nonce: outgoing for outgoing in unused.order_by("nonce", "pk")}
    if not waiting:
        return
    if not resend:
        raise Refusal(
            f"The chain has not confirmed {len(waiting)} of the site's transactions. "
            "With --apply they are sent again, and nothing else is done."
        )
    for outgoing in waiting.values():
        outbox.broadcast(chain, outgoing)
    raise Refusal(f"Sent {len(waiting)} of the site's transactions again. Go on once they are confirmed.")


def _correct_batches(history: History, key: str, now: datetime) -> None:
    booked = {batch.pk: batch for batch in Batch.objects.filter(foreign=False, status__in=booking.ON_CHAIN)}
    Batch.objects.update(status=Batch.Status.FAILED)
    standing = {}
    for seen in history.batches.values():
        batch = booking.record(seen)
        if batch.foreign and batch.status == Batch.Status.SETTLED:
            raise Refusal(
                f"Batch {batch.number} is not the site's, and can still be struck. Strike it first."
            )
        if not batch.foreign and batch.status in booking.ON_CHAIN:
            standing[batch.pk] = batch
    Batch.objects.filter(foreign=True, status=Batch.Status.RELEASED).update(status=Batch.Status.ACCEPTED)
    for pk in booked.keys() - standing.keys():
        booking.unsettle(booked[pk], f"{key}:batch:{pk}", Reason.RECONCILED, "", now)
    for pk in standing.keys() - booked.keys():
        booking.settle(standing[pk], f"{key}:batch:{pk}", now)


def _correct_balances(history: History, key: str, now: datetime) -> dict[str, int]:
    ledger = read_books()
    for address, units in _gains(ledger.tokens, history.tokens).items():
        _adjust(key, TOKEN_SUPPLY, Name(Kind.TOKENS, address), units, now)
    gains = _gains(ledger.tickets, history.tickets)
    for address, units in gains.items():
        free, spent = Name(Kind.TICKETS, address), Name(Kind.SPENT, address)
        of_free = max(units, -books.balance(free))
        if of_free - units > books.balance(spent):
            raise Refusal(f"Tickets that {address} no longer has are at stake. Go on once that game is over.")
        _adjust(key, TICKET_SUPPLY, free, of_free, now)
        _adjust(key, TICKET_SUPPLY, spent, units - of_free, now)
    return gains


def _cover(shortfall: int, payer: str | None, key: str, now: datetime) -> None:
    if shortfall <= 0:
        _adjust(key, BACKING, FEES, -shortfall, now)
        return
    if payer is None or books.balance(Name(Kind.TICKETS, payer)) < shortfall:
        raise Refusal(
            f"Pots, rewards and fees are short by {format_units(shortfall)}. Buy that many tickets "
            "with a wallet of the house, wait until they are confirmed, and name it with --payer."
        )
    tickets, spent = Name(Kind.TICKETS, payer), Name(Kind.SPENT, payer)
    books.post(Move(f"{key}:cover", tickets, spent, shortfall, Reason.RECONCILED), now=now)


def _gains(ledger: dict[str, int], chain: dict[str, int]) -> dict[str, int]:
    gains = {address: chain.get(address, 0) - ledger.get(address, 0) for address in sorted({*ledger, *chain})}
    return {address: units for address, units in gains.items() if units}


def _adjust(key: str, supply: Name, account: Name, units: int, now: datetime) -> None:
    source, target = (supply, account) if units > 0 else (account, supply)
    key = f"{key}:{account.kind}:{account.address}"
    books.post(Move(key, source, target, abs(units), Reason.RECONCILED), now=now)
