"""What an address has besides its purse: rewards on their way, and what only the chain knows."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from wallet.bridge.models import Batch, Bridge
from wallet.chain.client import ChainError
from wallet.ledger.models import Reward
from wallet.network import contracts, reserve_name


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
    """None while the node is down. If the indexer has found it so, no page waits for it to time out."""
    bridge = Bridge.get()
    if bridge.failures:
        return None
    try:
        deployment = contracts()
        read, winnings = deployment.chain.read, deployment.game.functions.winnings(address)
        claimable = read(winnings)[0]
        if claimable and bridge.indexed_block is not None:
            # What was released after the indexed block is still listed as coming.
            claimable = min(claimable, read(winnings, bridge.indexed_block)[0])
        return OnChain(
            reserve_name(deployment), read(deployment.reserve.functions.balanceOf(address)), claimable
        )
    except ChainError:
        return None
