"""What goes into the next settlement."""

import hashlib
from collections.abc import Iterable
from datetime import datetime

from django.db.models import QuerySet

from wallet.ledger import books
from wallet.models import Account, Attestation, Batch, Kind, Reward

# Half of what the Game allows, which keeps a batch under 5 million gas.
MAX_ENTRIES = 100
MOST_RECORDS = 1000


def is_anything_waiting(now: datetime) -> bool:
    return (
        Account.objects.filter(kind__in=[Kind.SPENT, Kind.FEES], balance__gt=0).exists()
        or due_rewards(now).exists()
    )


def compose(*, number: int, burn_room: int, credit_room: int, pots_units: int, now: datetime) -> Batch | None:
    """An unsaved batch that fits today's caps, or None if nothing waits or fits.

    `pots_units` is what the chain has burnt and not yet credited.
    """
    # Games commit between these reads. With the burns read last, whatever is credited has its burns in sight.
    due = list(due_rewards(now).order_by("due_at", "pk")[:MAX_ENTRIES])
    fee_units = sum(account.balance for account in books.largest_fees()[:MAX_ENTRIES])
    burns = []
    for account in Account.objects.filter(kind=Kind.SPENT, balance__gt=0).order_by("-balance", "pk")[
        :MAX_ENTRIES
    ]:
        if units := min(account.balance, burn_room):
            burns.append([account.address, units])
            burn_room -= units
            pots_units += units

    credit_room = min(credit_room, pots_units)
    rewards, paid = [], []
    for reward in due:
        if units := min(reward.unsettled_units, credit_room):
            rewards.append([reward.address, units, reward.wins, reward.best_score])
            paid.append(reward)
            credit_room -= units
    fee_units = min(fee_units, credit_room)
    if not (burns or rewards or fee_units):
        return None

    waiting = Attestation.objects.filter(batch=None).order_by("pk").values_list("record_hash", flat=True)
    record_hashes = sorted({*waiting[:MOST_RECORDS], *(reward.record_hash for reward in paid)})
    return Batch(
        number=number,
        burns=burns,
        rewards=rewards,
        reward_ids=[reward.pk for reward in paid],
        fee_units=fee_units,
        record_hashes=record_hashes,
        records_hash=hash_of_records(record_hashes),
        created_at=now,
    )


def hash_of_records(record_hashes: Iterable[str]) -> str:
    return hashlib.sha256(b"".join(map(bytes.fromhex, sorted(record_hashes)))).hexdigest()


def due_rewards(now: datetime) -> QuerySet[Reward]:
    return Reward.objects.filter(unsettled_units__gt=0, due_at__lte=now, held=False)
