"""Follows the chain, as far as it is confirmed. Safe to run twice, late or in parallel."""

import logging
from datetime import UTC, datetime, timedelta
from functools import partial

from django.conf import settings
from django.db import transaction
from web3.types import LogReceipt

from players.alerts import alert_staff
from wallet.bridge import booking
from wallet.bridge.models import Batch, Bridge
from wallet.chain.client import Chain, ChainError, Identity
from wallet.chain.deployment import Deployment
from wallet.ledger import books
from wallet.models import Binding

logger = logging.getLogger(__name__)

BLOCKS_PER_STEP = 2000
LONGEST_BACK_OFF_S = 60


def follow(deployment: Deployment, *, now: datetime) -> None:
    """The timer's round. It backs off while the node fails, and loses nothing by it."""
    bridge = Bridge.get()
    if bridge.retry_at and now < bridge.retry_at:
        return
    try:
        catch_up(deployment, now=now)
    except ChainError as error:
        if not bridge.failures:
            logger.warning("The indexer waits: %s", error)
        wait = timedelta(seconds=min(LONGEST_BACK_OFF_S, 2 ** min(bridge.failures, 10)))
        Bridge.note(failures=bridge.failures + 1, retry_at=now + wait, indexer_problem=str(error))


def catch_up(deployment: Deployment, *, now: datetime) -> None:
    """Book every confirmed block. Raises ChainError if the node fails."""
    chain = deployment.chain
    with chain.explained():
        while _step(deployment, now):
            pass


def _step(deployment: Deployment, now: datetime) -> bool:
    chain, bridge = deployment.chain, Bridge.get()
    binding = Binding.objects.get()
    if chain.identity != Identity(binding.chain_id, binding.genesis):
        raise ChainError(f"The node is on {chain.identity}, which is not this database's chain.")
    head = chain.eth.block_number
    first = deployment.first_block if bridge.indexed_block is None else bridge.indexed_block + 1
    last = min(head - settings.CONFIRMATIONS, first + BLOCKS_PER_STEP - 1)

    last_hash = _hash_of(chain, last) if last >= first else ""
    watched = [deployment.token.address, deployment.ticket.address, deployment.game.address]
    logs = list(chain.logs({"address": watched}, first, last))
    # Checked after the logs were read, so that they cannot belong to a fork that came in between.
    reorganised = _reorganisation(chain, bridge, head)
    if last_hash and _hash_of(chain, last) != last_hash:
        return True
    times = {number: _time_of(chain, number) for number in {log["blockNumber"] for log in logs}}

    with transaction.atomic():
        books.lock()
        if Bridge.get().indexed_block != bridge.indexed_block:
            return True  # Another process has booked these.
        if last_hash and not reorganised:
            for log in sorted(logs, key=_position):
                booking.book(deployment, log, times[log["blockNumber"]])
            Bridge.note(indexed_block=last, indexed_hash=last_hash)
        Bridge.note(head_block=head, checked_at=now, failures=0, retry_at=None, indexer_problem="")
        _halt_or_resume(reorganised or _foreign_batch())
    return not reorganised and last < head - settings.CONFIRMATIONS


def _reorganisation(chain: Chain, bridge: Bridge, head: int) -> str:
    block = bridge.indexed_block
    if block is None or (block <= head and _hash_of(chain, block) == bridge.indexed_hash):
        return ""
    return (
        f"The node's chain no longer has block {block} as the site booked it. Either the node is far behind, "
        f"or the chain was reorganised deeper than {settings.CONFIRMATIONS} confirmations."
    )


def _foreign_batch() -> str:
    standing = Batch.objects.filter(foreign=True, status__in=[Batch.Status.SETTLED, Batch.Status.RELEASED])
    if batch := standing.order_by("number").first():
        return (
            f"Batch {batch.number} was not sent by this site, so the operator's key may be stolen. "
            f"The guardian should run `fif guardian strike {batch.number}` and replace the operator."
        )
    return ""


def _halt_or_resume(reason: str) -> None:
    if reason != Bridge.get().halted:
        Bridge.note(halted=reason)
        if reason:
            transaction.on_commit(partial(alert_staff, "Staking has stopped", reason))


def _position(log: LogReceipt) -> tuple[int, int]:
    return log["blockNumber"], log["logIndex"]


def _hash_of(chain: Chain, number: int) -> str:
    return chain.eth.get_block(number)["hash"].to_0x_hex()


def _time_of(chain: Chain, number: int) -> datetime:
    return datetime.fromtimestamp(chain.eth.get_block(number)["timestamp"], UTC)
