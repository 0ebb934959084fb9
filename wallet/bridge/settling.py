"""One round of settlement. It marks nothing as settled: only the indexer does."""

import logging
from datetime import UTC, datetime, timedelta
from typing import Any

from django.conf import settings
from django.core.cache import cache
from django.db.models import Min, QuerySet
from eth_account import Account
from eth_account.signers.local import LocalAccount

from wallet.bridge import batches, claims, errands, indexer, outbox, pace
from wallet.chain.client import ChainError, Reverted
from wallet.chain.deployment import Deployment
from wallet.models import Batch, Bridge, Claim, Outgoing, Reward
from wallet.practice.keys import practice_key

logger = logging.getLogger(__name__)

GWEI = 10**9
READ_GAS_EVERY_S = 600


def settle(deployment: Deployment, *, now: datetime) -> None:
    has_work = any(at <= now for at in _due_times(now))
    if has_work and not Bridge.get_solo().stops_settling:
        indexer.refresh(deployment, now=now)
    bridge, problem = Bridge.get_solo(), ""
    if bridge.indexed_block is None or bridge.stops_settling or bridge.failures:
        return
    try:
        with deployment.chain.explained():
            operator = operator_key()
            if has_work or bridge.operator_gas_gwei is None or cache.add("read-gas", True, READ_GAS_EVERY_S):
                _note_gas(deployment, operator, bridge)
            _round(deployment, operator, bridge.indexed_block, now)
    except ChainError as error:
        problem = str(error)
    if problem != bridge.settlement_problem:
        Bridge.note(settlement_problem=problem)
        if problem:
            logger.warning("Settlement waits: %s", problem)


def next_due(now: datetime) -> datetime | None:
    """When a round next has something to do. The longer something has been stuck, the rarer the tries."""
    times = [at if at > now else now + min((now - at) / 10, pace.idle_rest()) for at in _due_times(now)]
    if Batch.objects.filter(status=Batch.Status.SETTLED).exists():
        times.append(now + pace.idle_rest())  # The chain's clock may be ahead.
    return min(times, default=None)


def _due_times(now: datetime) -> list[datetime]:
    """From when each kind of work could be done."""
    waiting = (
        (Outgoing.objects.filter(is_open=True), "signed_at"),
        (Batch.objects.filter(status=Batch.Status.SETTLED), "release_at"),
        (Reward.objects.filter(unsettled_units__gt=0, held=False), "due_at"),
        (Claim.objects.all(), "due_at"),
    )
    times = [rows.aggregate(at=Min(field))["at"] for rows, field in waiting]
    if batches.is_anything_waiting(now):
        times.append(_burns_due_at() or now)
    return list(filter(None, times))


def _burns_due_at() -> datetime | None:
    """Nobody waits for a burn, so burns alone are gathered for a while to save gas."""
    latest = Batch.objects.order_by("-pk").values_list("created_at", flat=True).first()
    return latest + timedelta(seconds=settings.SETTLE_EVERY_S) if latest else None


def operator_key() -> LocalAccount:
    if not settings.CHAIN_URL:
        return practice_key("operator")
    try:
        account: LocalAccount = Account.from_key(settings.OPERATOR_KEY)
    except ValueError:
        raise ChainError("FIF_OPERATOR_KEY is not set to a private key.") from None
    return account


def _note_gas(deployment: Deployment, operator: LocalAccount, bridge: Bridge) -> None:
    gas_gwei = min(deployment.chain.eth.get_balance(operator.address) // GWEI, 2**63 - 1)
    if gas_gwei != bridge.operator_gas_gwei:
        Bridge.note(operator_gas_gwei=gas_gwei)


def _round(deployment: Deployment, operator: LocalAccount, block: int, now: datetime) -> None:
    if not outbox.push(deployment, operator, indexed_block=block, now=now):
        return
    # Errands, claims and batches take turns, so that none can starve another.
    latest: QuerySet[Outgoing, Any] = Outgoing.objects.order_by("pk").values_list("batch", "claim")
    is_errands_turn = latest.last() != (None, None)
    if is_errands_turn and errands.send_next(deployment, operator, block=block, now=now):
        return
    is_claims_turn = (latest.exclude(batch=None, claim=None).last() or (None, None))[1] is None
    if is_claims_turn and claims.send_next(deployment, operator, block=block, now=now):
        return
    refusal = None
    try:
        if _send_batch(deployment, operator, block, now):
            return
    except Reverted as error:  # As in a pause, which stops no claim and no vote.
        refusal = error
    is_taken = not is_claims_turn and claims.send_next(deployment, operator, block=block, now=now)
    if not (is_taken or is_errands_turn):
        errands.send_next(deployment, operator, block=block, now=now)
    if refusal:
        raise refusal


def _send_batch(deployment: Deployment, operator: LocalAccount, block: int, now: datetime) -> bool:
    """Return False if there is none to release or settle."""
    game = deployment.game.functions
    if batch := _releasable(deployment):
        call = game.release(batch.argument)
    elif not Bridge.get_solo().wound_down and (batch := _next_batch(deployment, block, now)):
        call = game.settle(batch.argument)
    else:
        return False
    outbox.enqueue(deployment.chain, operator, call, batch, seen_block=block, now=now)
    outbox.push(deployment, operator, indexed_block=block, now=now)
    return True


def _releasable(deployment: Deployment) -> Batch | None:
    batch = Batch.objects.filter(status=Batch.Status.SETTLED, foreign=False).order_by("number").first()
    return batch if batch and is_delay_over(deployment, batch) else None


def is_delay_over(deployment: Deployment, batch: Batch) -> bool:
    # On a chain that mines only on demand, the latest block's time stands still.
    block = deployment.chain.eth.get_block("pending")
    return (
        batch.release_at is not None and datetime.fromtimestamp(block["timestamp"], UTC) >= batch.release_at
    )


def _next_batch(deployment: Deployment, block: int, now: datetime) -> Batch | None:
    is_gathering = now < (_burns_due_at() or now)
    if not (batches.due_rewards(now).exists() if is_gathering else batches.is_anything_waiting(now)):
        return None
    read, game = deployment.chain.read, deployment.game.functions
    burn_room, credit_room = game.capLeft().call(block_identifier="pending")
    burnt, credited = read(game.totals(), block)
    # Numbered as of the indexed block. If the chain is further on, the Game refuses it before it is signed.
    batch = batches.compose(
        number=read(game.nextBatch(), block),
        burn_room=burn_room,
        credit_room=credit_room,
        pots_units=burnt - credited,
        now=now,
    )
    return None if batch and is_gathering and not batch.rewards else batch
