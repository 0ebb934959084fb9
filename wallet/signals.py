"""Both signals are sent with `now`, inside the transaction that books the blocks."""

from datetime import datetime, timedelta

from django.db.models import QuerySet
from django.dispatch import Signal

from core import deadlines, prepared
from core.models import Deadline

SETTLE = "wallet.settle"
# Games that end within this time share one round, so a busy site does not flood the node.
GATHER_FOR = timedelta(milliseconds=500)

blocks_indexed = Signal()
rewards_settled = Signal()  # a batch has reached the chain, or was released


def wake_settling(*, now: datetime) -> None:
    """A transaction passes the same `now` each time, and so writes one row."""
    if not _rounds_due_at(now + GATHER_FOR):
        deadlines.wake(SETTLE, at=now + GATHER_FOR)


@prepared.objects()
def _rounds_due_at(at: datetime) -> QuerySet[Deadline]:
    return Deadline.objects.filter(kind=SETTLE, due_at=at, leased_until=None)
