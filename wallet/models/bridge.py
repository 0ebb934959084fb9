from datetime import datetime, timedelta
from typing import Any

from django.conf import settings
from django.db import models
from django.db.models import Q

from core import live, prepared

# Well under the shortest call to a match, and well over a failed request or two.
MAX_INDEXER_LAG = timedelta(seconds=10)


class Bridge(prepared.Singleton):
    """How far the site has followed the chain, and whether it can still trust what it has booked."""

    indexed_block = models.PositiveBigIntegerField(null=True, blank=True)
    indexed_hash = models.CharField(max_length=66, blank=True)
    epoch = models.PositiveIntegerField(
        default=0, help_text="Rises when staff reconcile. Blocks that were read before may be orphaned."
    )
    head_block = models.PositiveBigIntegerField(null=True, blank=True)
    confirmed_block = models.PositiveBigIntegerField(null=True, blank=True)
    bookmark = models.JSONField(null=True, blank=True, help_text="What is known of the indexed block.")
    unconfirmed_batch = models.PositiveBigIntegerField(
        null=True, blank=True, help_text="The first batch in the newest blocks that the site did not send."
    )
    checked_at = models.DateTimeField(
        null=True, blank=True, help_text="When the node last answered the indexer."
    )
    caught_up_at = models.DateTimeField(
        null=True, blank=True, help_text="When the indexer last had booked every confirmed block."
    )
    rests_until = models.DateTimeField(
        null=True,
        blank=True,
        help_text="Until when the indexer asks the node nothing, unless somebody waits.",
    )
    lagging_since = models.DateTimeField(
        null=True, blank=True, help_text="Since when the node has lacked blocks or logs."
    )
    failures = models.PositiveIntegerField(default=0)
    retry_at = models.DateTimeField(null=True, blank=True)
    indexer_problem = models.TextField(blank=True)
    settlement_problem = models.TextField(blank=True)
    operator_gas_gwei = models.PositiveBigIntegerField(null=True, blank=True)
    halted = models.TextField(blank=True, help_text="Why staking and settling are stopped.")
    paused = models.BooleanField(null=True, blank=True, help_text="Whether the Game contract is paused.")
    wound_down_at = models.DateTimeField(null=True, blank=True, help_text="When the Game ended for good.")
    watched_batch = models.PositiveBigIntegerField(
        default=0, db_default=0, help_text="The newest foreign batch for which the Game has been paused."
    )
    breach = models.TextField(
        blank=True, db_default="", help_text="The failed checks of an audit, which stop staking and settling."
    )
    last_stopped_at = models.DateTimeField(
        null=True, blank=True, help_text="When buying tickets was last seen to be stopped."
    )

    class Meta:
        verbose_name_plural = "bridge status"
        constraints = [models.CheckConstraint(condition=Q(id=1), name="one_bridge")]

    def __str__(self) -> str:
        return "The bridge"

    @property
    def wound_down(self) -> bool:
        return self.wound_down_at is not None

    @property
    def stops_settling(self) -> bool:
        return bool(self.halted or self.breach)

    @property
    def stops_staking(self) -> bool:
        return self.stops_settling or bool(self.paused or self.wound_down or settings.CLOSING)

    def stops_buying(self, now: datetime) -> bool:
        """Return True during a stop, and while the node is down or the indexer is far behind."""
        if self.stops_staking or self.caught_up_at is None:
            return self.stops_staking
        return now - max(self.caught_up_at, self.rests_until or self.caught_up_at) > MAX_INDEXER_LAG

    def is_resting(self, now: datetime) -> bool:
        return self.rests_until is not None and now < self.rests_until

    @classmethod
    def note(cls, **fields: Any) -> None:
        """Writes only these fields, since the indexer and the outbox share the row."""
        row = cls.objects.filter(id=1)
        bridge = (
            row.first()
            if fields.keys() & {"halted", "breach", "paused", "wound_down_at", "failures"}
            else None
        )
        row.update(**fields)
        if bridge:
            before = bridge._shown()
            vars(bridge).update(fields)
            for topic, shown in bridge._shown().items():
                if shown != before[topic]:
                    live.publish(topic)

    def _shown(self) -> dict[str, object]:
        """What pages show of it, by their topics."""
        return {
            "stakes": self.stops_staking,
            "chain": (bool(self.failures or self.halted), bool(self.paused)),
        }


class Batch(models.Model):
    """A settlement. Several may have been signed under one number, of which the chain takes one."""

    class Status(models.TextChoices):
        SIGNED = "signed"
        FAILED = "failed"
        SETTLED = "settled"
        RELEASED = "released"
        STRUCK = "struck"
        ACCEPTED = "accepted"  # Foreign and released, and staff have reconciled the ledger with it.

    number = models.PositiveBigIntegerField(db_index=True)
    status = models.CharField(max_length=10, choices=Status, default=Status.SIGNED, db_index=True)
    foreign = models.BooleanField(default=False, help_text="The site did not send it.")
    burns = models.JSONField(help_text="[address, units]")
    rewards = models.JSONField(help_text="[address, units, wins, best score]")
    reward_ids = models.JSONField(default=list)
    fee_units = models.PositiveBigIntegerField()
    record_hashes = models.JSONField(default=list)
    records_hash = models.CharField(max_length=64)
    created_at = models.DateTimeField()
    release_at = models.DateTimeField(null=True, blank=True)
    transaction_hash = models.CharField(max_length=66, blank=True)

    class Meta:
        verbose_name_plural = "batches"
        indexes = [models.Index(fields=["status"], condition=Q(foreign=True), name="foreign_batches")]

    def __str__(self) -> str:
        return f"Batch {self.number}"

    @property
    def burnt_units(self) -> int:
        return sum(units for _, units in self.burns)

    @property
    def rewarded_units(self) -> int:
        return sum(units for _, units, *_ in self.rewards)

    @property
    def argument(self) -> tuple[Any, ...]:
        """As the Game takes it."""
        burns, rewards = ([tuple(entry) for entry in side] for side in (self.burns, self.rewards))
        return self.number, burns, rewards, self.fee_units, bytes.fromhex(self.records_hash)


class Attestation(models.Model):
    """The hash of a finished game's record, waiting to go on the chain with a batch."""

    record_hash = models.CharField(max_length=64, unique=True)
    batch = models.ForeignKey(Batch, models.PROTECT, null=True, blank=True)

    def __str__(self) -> str:
        return self.record_hash


class Claim(models.Model):
    """A reward that the operator claims for its winner."""

    reward = models.OneToOneField("wallet.Reward", models.PROTECT, primary_key=True)
    due_at = models.DateTimeField(null=True, blank=True, db_index=True, help_text="Empty once it is paid.")
    tries = models.PositiveIntegerField(default=0)
    problem = models.TextField(blank=True)

    def __str__(self) -> str:
        return f"Claim of {self.reward}"


class Outgoing(models.Model):
    """One nonce of the operator, for a batch, a claim or an errand. Each is stored before it is sent."""

    batch = models.ForeignKey(Batch, models.PROTECT, null=True, blank=True, related_name="outgoing")
    claim = models.ForeignKey(Claim, models.PROTECT, null=True, blank=True, related_name="outgoing")
    signer = models.CharField(max_length=42)
    nonce = models.PositiveBigIntegerField()
    fields = models.JSONField(help_text="The newest transaction, unsigned.")
    signed = models.JSONField(help_text="Each signed form, newest last.")
    signed_at = models.DateTimeField()
    is_open = models.BooleanField(default=True)

    class Meta:
        verbose_name_plural = "outbox"
        constraints = [
            models.UniqueConstraint(fields=["is_open"], condition=Q(is_open=True), name="one_open_outgoing")
        ]

    def __str__(self) -> str:
        return f"Nonce {self.nonce} of {self.signer}"
