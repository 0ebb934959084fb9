"""Claims that the operator makes for winners. The money can only go to the winner."""

import logging
from datetime import datetime, timedelta

from eth_account.signers.local import LocalAccount

from core import live
from wallet.bridge import outbox
from wallet.chain.client import ChainError, NodeDown
from wallet.chain.deployment import Deployment
from wallet.models import Batch, Claim
from wallet.signals import wake_settling

logger = logging.getLogger(__name__)

FIRST_WAIT = timedelta(seconds=30)
LONGEST_WAIT = timedelta(hours=1)


def order(reward_id: int, *, now: datetime) -> None:
    """Have the reward claimed once the chain has released it."""
    Claim.objects.get_or_create(reward_id=reward_id, defaults={"due_at": now})
    wake_settling(now=now)


def next_due(now: datetime) -> Claim | None:
    settled = Claim.objects.filter(due_at__lte=now, reward__unsettled_units=0, reward__held=False)
    if not (due := list(settled.select_related("reward").order_by("due_at", "pk"))):
        return None
    unreleased = Batch.objects.filter(status=Batch.Status.SETTLED).values_list("reward_ids", flat=True)
    delayed = {reward_id for reward_ids in unreleased for reward_id in reward_ids}
    return next((claim for claim in due if claim.pk not in delayed), None)


def send_next(deployment: Deployment, operator: LocalAccount, *, block: int, now: datetime) -> bool:
    """Say whether the outbox is taken. A claim is done only when an indexed block shows nothing left."""
    chain, game = deployment.chain, deployment.game.functions
    while claim := next_due(now):
        if chain.read(game.winnings(claim.reward.address), block)[0]:
            break
        Claim.objects.filter(pk=claim.pk).update(due_at=None, problem="")
        live.tell(claim.reward.player_id)
    else:
        return False
    # Put off before it is sent, so that however it fails, it waits longer each time.
    wait = min(LONGEST_WAIT, FIRST_WAIT * (2 ** min(claim.tries, 10) - 1))
    Claim.objects.filter(pk=claim.pk).update(due_at=now + wait, tries=claim.tries + 1)
    try:
        with chain.explained():
            outbox.enqueue(
                chain, operator, game.claim(claim.reward.address), claim, seen_block=block, now=now
            )
            return not outbox.push(deployment, operator, indexed_block=block, now=now)
    except NodeDown:
        raise
    except ChainError as error:
        logger.warning("The claim for %s waits: %s", claim.reward, error)
        Claim.objects.filter(pk=claim.pk).update(problem=str(error))
        return False
