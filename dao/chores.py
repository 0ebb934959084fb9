import logging
from datetime import datetime
from typing import Any

from django.db.models import Min

from core import deadlines
from dao import operator
from dao.errands import proposals, votes
from dao.mirror import following, states
from dao.models import Mirror, Proposal
from wallet.binding import site_deployment
from wallet.bridge import errands
from wallet.chain.client import ChainError
from wallet.chores import LEASE_S, next_run
from wallet.models import Bridge
from wallet.signals import blocks_indexed, wake_settling

logger = logging.getLogger(__name__)

FOLLOW = "dao.follow_chain"
BACK_OFF_S = 10


def register() -> None:
    deadlines.register_chore(FOLLOW, follow_chain, every_s=BACK_OFF_S, lease_s=LEASE_S)
    blocks_indexed.connect(_wake)
    errands.sources += [proposals.next_call, votes.next_call]


def follow_chain(now: datetime) -> datetime | None:
    try:
        is_indexed = Bridge.objects.filter(indexed_block__isnull=False, failures=0).exists()
        if is_indexed and not following.follow(site_deployment()):
            return now
    except ChainError as error:
        logger.warning("The DAO's mirror waits: %s", error)
        return None
    finally:
        states.advance(now=now)
        votes.review(now=now)
    if (votes.due(now).exists() or any(proposals.due(now))) and operator.can_send():
        wake_settling(now=now)
    mirror, due_at = Mirror.objects.first(), Proposal.objects.aggregate(at=Min("due_at"))["at"]
    return next_run(due_at - mirror.lead if mirror and due_at else None, now)


def _wake(now: datetime, **_: Any) -> None:
    deadlines.wake(FOLLOW, at=now)
