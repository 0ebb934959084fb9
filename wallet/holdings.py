"""What an address has besides its purse: rewards on their way, and what only the chain knows."""

from dataclasses import dataclass
from datetime import datetime
from threading import BoundedSemaphore
from typing import Literal

from wallet.chain.client import ChainError
from wallet.models import Batch, Bridge, Claim, Kind, Reason, Reward, Transfer
from wallet.network import contracts, reserve_name

Stage = Literal["not_due", "coming", "claimable", "automatic", "claimed", "unknown"]

# A prize is shown on the threads that also serve the boards, and a hung node must not hold them all.
_asking = BoundedSemaphore(2)


@dataclass(frozen=True)
class Coming:
    """A reward that cannot be claimed yet."""

    units: int
    stage: Literal["held", "not_due", "travelling", "delayed"]
    until: datetime | None = None


@dataclass(frozen=True)
class OnChain:
    reserve_name: str
    reserve_units: int
    claimable_units: int


def coming_rewards(address: str, *, now: datetime) -> list[Coming]:
    coming = []
    for batch in Batch.objects.filter(status=Batch.Status.SETTLED, foreign=False).order_by("number"):
        if units := sum(units for winner, units, *_ in batch.rewards if winner == address):
            is_delayed = batch.release_at and batch.release_at > now
            coming.append(
                Coming(units, "delayed", batch.release_at) if is_delayed else Coming(units, "travelling")
            )
    for reward in Reward.objects.filter(address=address, unsettled_units__gt=0).order_by("due_at"):
        if reward.held:
            coming.append(Coming(reward.unsettled_units, "held"))
        elif reward.due_at > now:
            coming.append(Coming(reward.unsettled_units, "not_due", reward.due_at))
        else:
            coming.append(Coming(reward.unsettled_units, "travelling"))
    return coming


def on_chain(address: str) -> OnChain | None:
    """None while the node is down."""
    if (claimable := claimable_units(address)) is None:
        return None
    try:
        deployment = contracts()
        reserve_units = deployment.chain.read(deployment.reserve.functions.balanceOf(address))
        return OnChain(reserve_name(deployment), reserve_units // deployment.reserve_scale, claimable)
    except ChainError:
        return None


def claimable_units(address: str) -> int | None:
    """None while the node is down. If the indexer has found it so, no page waits for it to time out."""
    bridge = Bridge.get_solo()
    if bridge.failures:
        return None
    try:
        deployment = contracts()
        read, winnings = deployment.chain.read, deployment.game.functions.winnings(address)
        claimable: int = read(winnings)[0]
        if claimable and bridge.indexed_block is not None:
            # What was released after the indexed block is still listed as coming.
            claimable = min(claimable, read(winnings, bridge.indexed_block)[0])
    except ChainError:
        return None
    return claimable


def stage_of(reward: Reward, *, now: datetime) -> Stage:
    """How far a won reward has come. Only the chain knows whether it was claimed."""
    is_automatic = Claim.objects.filter(reward=reward).exists()
    unreleased = Batch.objects.filter(status__in=[Batch.Status.SETTLED, Batch.Status.STRUCK])
    if reward.unsettled_units or any(
        reward.pk in batch.reward_ids for batch in unreleased.filter(status=Batch.Status.SETTLED)
    ):
        return "automatic" if is_automatic else "not_due" if reward.due_at > now else "coming"
    if (unclaimed := _claimable_unless_crowded(reward.address)) is None:
        return "unknown"
    # A claim takes everything, so what is unclaimed is the newest of the rewards that were released.
    released = Transfer.objects.filter(
        source__kind=Kind.REWARDS, source__address=reward.address, reason=Reason.SETTLED
    ).exclude(transaction_hash__in=unreleased.values("transaction_hash"))
    for key, units in released.order_by("-id").values_list("key", "units").iterator(20):
        if unclaimed <= 0:
            break
        if key.endswith(f":reward:{reward.pk}"):
            return "automatic" if is_automatic else "claimable"
        unclaimed -= units
    return "claimed"


def _claimable_unless_crowded(address: str) -> int | None:
    if not _asking.acquire(timeout=0.3):
        return None
    try:
        return claimable_units(address)
    finally:
        _asking.release()
