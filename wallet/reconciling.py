"""The way on when ledger and chain have parted for good: the chain is right, and the ledger is corrected."""

from collections.abc import Callable
from copy import deepcopy
from dataclasses import dataclass
from datetime import datetime

from django.db import transaction

from core import locks
from core.refusals import Refusal
from wallet import binding, signals
from wallet.addresses import parse_address
from wallet.amounts import format_units
from wallet.audit import OWED_KINDS, read_books
from wallet.bridge import booking, finality, matching, news, outbox, settling
from wallet.bridge.history import History
from wallet.chain.client import Reverted
from wallet.chain.deployment import Deployment
from wallet.ledger import books
from wallet.ledger.books import BACKING, FEES, TICKET_SUPPLY, TOKEN_SUPPLY, Name, Posting
from wallet.models import Batch, Bridge, Kind, Outgoing, Reason, Reward

ATTEMPTS = 4


@dataclass(frozen=True)
class Restore:
    """Says that the unknown batches are the site's own, sent after the backup that it was restored from."""

    # The pots that outlive a game. The lost games paid out of them and into them.
    pots: list[Name]
    # The open rewards of contests that such batches have paid, given their payments that match no reward.
    # It refuses if something must come first.
    paid_again: Callable[[list[Batch], list[matching.Payment]], list[Reward]]


@dataclass(frozen=True)
class Outcome:
    block: int
    tickets: dict[str, int]  # what each address gains, or loses
    paid: dict[str, int]  # how much of each open reward, by its key, the chain has paid already
    pots: dict[str, int]  # what each pot gains, or loses, by its label
    shortfall_units: int  # what pots, rewards and fees still lack; below zero, a surplus


def reconcile(
    deployment: Deployment, *, payer: str | None, apply: bool, restore: Restore | None = None, now: datetime
) -> Outcome:
    """Correct the ledger and end the halt, with `payer`'s tickets for any shortfall. Or only work it out."""
    _halted_bridge()
    binding.check_once(deployment.chain)
    chain, history, has_released = deployment.chain, History(deployment), False
    # Under a foreign batch the indexer goes on, and may overtake a long read. The next read is short.
    for _ in range(ATTEMPTS):
        with chain.explained():
            block = finality.confirmed_block(chain, chain.head(at_least=Bridge.get_solo().head_block or 0))
            _see_own_transactions_through(deployment, block, resend=apply)
            history.read_to(block)
            pending = _to_release(deployment, history)
        if pending and has_released:
            raise Refusal("The waiting batches are released. Go on once that is confirmed.")
        with transaction.atomic():
            locks.take_all()
            bridge = _halted_bridge()
            if history.block < (bridge.indexed_block or 0):
                continue
            outcome = _correct(history, bridge.epoch + 1, payer, restore, apply, now)
            # With batches to release, this only shows that nothing else stands in the way.
            transaction.set_rollback(not apply or bool(pending))
        if not (apply and pending):
            return outcome
        _release(deployment, pending)
        has_released = True
    raise Refusal(f"The node may only be behind. Go on once it confirms block {bridge.indexed_block}.")


def _to_release(deployment: Deployment, history: History) -> list[Batch]:
    """A batch that can still be struck cannot be booked. Those that wait before it are released with it."""
    pending = [batch for batch in history.batches.values() if batch.status == Batch.Status.SETTLED]
    own = Batch.objects.filter(foreign=False, number__in=[batch.number for batch in pending])
    signed = [batch.argument for batch in own]
    if not (unknown := [batch for batch in pending if batch.argument not in signed]):
        return []
    last = unknown[-1]
    is_paused = not history.wound_down_at and deployment.chain.read(deployment.game.functions.paused())
    if is_paused or not settling.is_delay_over(deployment, last):
        raise Refusal(
            f"The database does not know batch {last.number}, which can still be struck. Strike it first, "
            "unless the site sent it after the backup that it was restored from. In that case go on after "
            f"{last.release_at:%Y-%m-%d %H:%M:%S} UTC, with the Game unpaused."
        )
    return [batch for batch in pending if batch.number <= last.number]


def _release(deployment: Deployment, pending: list[Batch]) -> None:
    chain, game = deployment.chain, deployment.game.functions
    for batch in pending:
        try:
            chain.send(game.release(batch.argument), settling.operator_key())
        except Reverted as error:
            if error.name != "NotOldestPending":  # Released already, in a block that is not confirmed yet.
                raise


def _halted_bridge() -> Bridge:
    if not (bridge := Bridge.get_solo()).stops_settling:
        raise Refusal(
            "The bridge is not halted and the audit has found no breach, so there is nothing to reconcile."
        )
    return bridge


def _correct(
    history: History, epoch: int, payer: str | None, restore: Restore | None, apply: bool, now: datetime
) -> Outcome:
    key = f"reconciled:{epoch}"
    unknown = _correct_batches(history, key, now)
    paid, unmatched = matching.match(unknown, key, now)
    if restore and unknown:
        for reward in restore.paid_again(unknown, unmatched):
            matching.mark_paid(reward, reward.unsettled_units, f"{key}:again", now)
            paid[reward.key] = reward.units
    tickets = _correct_balances(history, key, now)
    totals = read_books().totals
    shortfall = sum(totals[kind] for kind in OWED_KINDS) - history.pots_units - totals[Kind.SPENT]
    if history.wound_down_at:  # No pot or reward of the ledger will be paid any more.
        shortfall = 0
    pots = _correct_pots(restore.pots, shortfall, key, now) if restore and unknown else {}
    shortfall += sum(pots.values())
    if apply:
        _cover(shortfall, payer, key, now)
    Outgoing.objects.filter(is_open=True).update(is_open=False)
    Bridge.note(
        indexed_block=history.block,
        indexed_hash=history.block_hash,
        epoch=epoch,
        halted="",
        wound_down_at=history.wound_down_at,
        bookmark=None,
        retry_at=None,
        rests_until=None,
        lagging_since=None,
    )
    for signal in (signals.blocks_indexed, signals.rewards_settled):
        signal.send(Bridge, now=now)
    return Outcome(history.block, tickets, paid, pots, shortfall)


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


def _correct_batches(history: History, key: str, now: datetime) -> list[Batch]:
    """Return the standing batches that the database did not sign, and that were not accepted before."""
    booked = {batch.pk: batch for batch in Batch.objects.filter(foreign=False, status__in=booking.ON_CHAIN)}
    accepted = set(Batch.objects.filter(status=Batch.Status.ACCEPTED).values_list("pk", flat=True))
    Batch.objects.update(status=Batch.Status.FAILED)
    standing, unknown = {}, []
    # Copies, since saving changes them and this may be rolled back and run again.
    for batch in map(booking.record, deepcopy(list(history.batches.values()))):
        if batch.status in booking.ON_CHAIN and batch.foreign:
            batch.status = Batch.Status.ACCEPTED
            batch.save(update_fields=["status"])
            unknown.append(batch)
        elif batch.status in booking.ON_CHAIN:
            standing[batch.pk] = batch
    for pk in booked.keys() - standing.keys():
        booking.unsettle(booked[pk], f"{key}:batch:{pk}", Reason.RECONCILED, "", now)
    for pk in standing.keys() - booked.keys():
        booking.settle(standing[pk], f"{key}:batch:{pk}", now)
    return [batch for batch in unknown if batch.pk not in accepted]


def _correct_balances(history: History, key: str, now: datetime) -> dict[str, int]:
    ledger = read_books()
    for address, units in _gains(ledger.tokens, history.tokens).items():
        _adjust(key, TOKEN_SUPPLY, Name(Kind.TOKENS, address), units, now)
    gains = _gains(ledger.tickets, history.tickets)
    for address, units in gains.items():
        free, spent = Name(Kind.TICKETS, address), Name(Kind.SPENT, address)
        of_free = max(units, -books.balance(free))
        if history.wound_down_at:  # A refund has also taken those that were staked or spent.
            units = of_free
        if of_free - units > books.balance(spent):
            raise Refusal(f"Tickets that {address} no longer has are at stake. End that game, then go on.")
        _adjust(key, TICKET_SUPPLY, free, of_free, now)
        _adjust(key, TICKET_SUPPLY, spent, units - of_free, now)
    return gains


def _correct_pots(pots: list[Name], shortfall: int, key: str, now: datetime) -> dict[str, int]:
    """Take what lost games won out of the pots, in order. What they left over goes to the first."""
    gains = {}
    for pot in pots:
        if units := -min(shortfall, books.balance(pot)):
            _adjust(f"{key}:{pot.label}", BACKING, pot, units, now)
            gains[pot.label] = units
            shortfall += units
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
    books.post(Posting(f"{key}:cover", tickets, spent, shortfall, Reason.RECONCILED), now=now)


def _gains(ledger: dict[str, int], chain: dict[str, int]) -> dict[str, int]:
    gains = {address: chain.get(address, 0) - ledger.get(address, 0) for address in sorted({*ledger, *chain})}
    return {address: units for address, units in gains.items() if units}


def _adjust(key: str, supply: Name, account: Name, units: int, now: datetime) -> None:
    source, target = (supply, account) if units > 0 else (account, supply)
    key = f"{key}:{account.kind}:{account.address}"
    books.post(Posting(key, source, target, abs(units), Reason.RECONCILED), now=now)
    news.tell_owners(account.address)
