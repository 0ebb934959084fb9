"""Booking a batch that the database does not know against what the ledger still has open.

After a restore, the chain has batches that the site sent after its backup. What they burnt and paid must
not be burnt or paid again. The caller holds `locks.take_all`.
"""

from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db.models import F

from core.refusals import Refusal
from wallet.bridge.batches import MOST_RECORDS, hash_of_records
from wallet.ledger import books
from wallet.ledger.books import BACKING, FEES, TICKET_SUPPLY, Name, Posting
from wallet.models import Attestation, Batch, Kind, Reason, Reward, Transfer

# A block's time may be earlier than the site's when it sent the batch.
MAX_CLOCK_LAG = timedelta(minutes=15)


@dataclass(frozen=True)
class Payment:
    batch: int
    address: str
    units: int


def match(batches: list[Batch], key: str, now: datetime) -> tuple[dict[str, int], list[Payment]]:
    """Take the batches oldest first.

    Return how much of each open reward, by its key, they have paid, and the payments that match no reward.
    """
    paid, unmatched, has_records = dict[str, int](), list[Payment](), True
    for batch in batches:
        prefix, record_hashes = f"{key}:matched:{batch.number}", set()
        _match_burns_and_fees(batch, prefix, now)
        for index, entry in enumerate(batch.rewards):
            if reward := _reward_of(batch, *entry):
                mark_paid(reward, entry[1], f"{prefix}:{index}", now)
                paid[reward.key] = paid.get(reward.key, 0) + entry[1]
                batch.reward_ids.append(reward.pk)
                record_hashes.add(reward.record_hash)
            else:
                unmatched.append(Payment(batch.number, *entry[:2]))
        # Once a batch holds a lost record, no later one can be rebuilt. Waiting records go with the next.
        has_records = has_records and _match_records(batch, record_hashes)
        batch.save()
    return paid, unmatched


def mark_paid(reward: Reward, units: int, key: str, now: datetime) -> None:
    if reward.held:
        raise Refusal(
            f"The reward {reward.key} of {reward.player} is held, but the chain has paid it. "
            "Release its hold in the admin, then go on."
        )
    rewards = Name(Kind.REWARDS, reward.address)
    books.post(Posting(f"{key}:reward:{reward.pk}", rewards, BACKING, units, Reason.SETTLED), now=now)
    Reward.objects.filter(pk=reward.pk).update(unsettled_units=F("unsettled_units") - units)


def _match_burns_and_fees(batch: Batch, key: str, now: datetime) -> None:
    burns = [(Name(Kind.SPENT, address), TICKET_SUPPLY, units) for address, units in batch.burns]
    books.post(*books.gathering_fees(key, batch.fee_units), now=now)
    for index, (source, target, units) in enumerate([*burns, (FEES, BACKING, batch.fee_units)]):
        units = min(units, books.balance(source))
        books.post(Posting(f"{key}:{index}", source, target, units, Reason.SETTLED), now=now)


def _reward_of(batch: Batch, address: str, units: int, wins: int, best_score: int) -> Reward | None:
    """The open reward that this entry paid. None for a win that the database has lost, or for a theft."""
    rewards = Reward.objects.filter(address=address, unsettled_units__gte=units).order_by("due_at", "pk")
    # An entry repeats its reward's figures. It is smaller only if the day's cap made it an instalment.
    same = rewards.filter(wins=wins, best_score=best_score, due_at__lte=batch.created_at + MAX_CLOCK_LAG)
    # A game that ended after the backup may have been ended again by the restored site.
    awarded_again = rewards.filter(units=units, key__in=_awarded_after(address, batch.created_at))
    return (
        same.filter(unsettled_units=units).first() or same.filter(held=False).first() or awarded_again.first()
    )


def _awarded_after(address: str, moment: datetime) -> list[str]:
    wins = Transfer.objects.filter(
        target__kind=Kind.REWARDS, target__address=address, reason=Reason.WON, created_at__gt=moment
    )
    return [key.removesuffix(":won") for key in wins.values_list("key", flat=True)]


def _match_records(batch: Batch, record_hashes: set[str]) -> bool:
    """A batch takes its rewards' records and the oldest waiting ones. Return True if its hash is found."""
    waiting = Attestation.objects.filter(batch=None).order_by("pk").values_list("record_hash", flat=True)
    untried = list(waiting[:MOST_RECORDS])
    while hash_of_records(record_hashes) != batch.records_hash:
        if not untried:
            return False
        record_hashes.add(untried.pop(0))
    batch.record_hashes = sorted(record_hashes)
    Attestation.objects.filter(record_hash__in=record_hashes, batch=None).update(batch=batch)
    return True
