"""When the node is asked, and for how long at a stretch."""

import time
from collections.abc import Iterator
from datetime import datetime, timedelta

from django.conf import settings
from django.db.models import Q

from wallet.models import Bridge, Operation, Outgoing

TICK = timedelta(seconds=1)
# A transaction that has been out for longer is stuck, or nobody is watching it.
WAITED_FOR = timedelta(minutes=5)
# With its last step, a round must end well within its chore's lease.
MAX_ROUND_S = 10
MAX_ROUND_STEPS = 20


def idle_rest() -> timedelta:
    return timedelta(seconds=settings.CHAIN_POLL_S)


def is_round_due(now: datetime) -> bool:
    """Return True if the indexer has rested, or somebody waits for a transaction. Asks the node nothing."""
    bridge = Bridge.get_solo()
    if not bridge.is_resting(now):
        return True
    watched = Operation.objects.filter(status=Operation.Status.WAITING, seen_at__gte=now - WAITED_FOR)
    unbooked = watched.filter(Q(mined_block=None) | Q(mined_block__gt=bridge.indexed_block or 0))
    sent = Outgoing.objects.filter(is_open=True, signed_at__gte=now - WAITED_FOR)
    return unbooked.exists() or sent.exists()


def steps_of_round() -> Iterator[int]:
    end = time.monotonic() + MAX_ROUND_S
    for step in range(MAX_ROUND_STEPS):
        yield step
        if time.monotonic() > end:
            return
