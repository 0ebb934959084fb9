"""Down to `Vote`, all is a copy of the chain, and can be thrown away. Its times are the chain's.

The rest is the site's own. It has no foreign key to a proposal, so that it outlives a rebuild of the copy.
"""

from datetime import datetime, timedelta
from functools import cached_property
from typing import Self

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from dao import demo_texts
from dao.terms import Terms

# The Treasury's scale for income per share. Figures at it outgrow any integer column, so they are JSON.
SCALE = 10**36
FIRST_RETRY, MAX_RETRY = timedelta(seconds=5), timedelta(hours=1)


class Mirror(models.Model):
    """How far the copy has got, and the contracts' totals at that block."""

    epoch = models.PositiveIntegerField()
    block = models.PositiveBigIntegerField(null=True, blank=True)
    block_at = models.DateTimeField(null=True, blank=True)
    lead = models.DurationField(default=timedelta, help_text="How far the chain's clock is ahead of ours.")
    is_built = models.BooleanField(default=False, help_text="It has caught up with the indexer once.")
    parameters = models.JSONField()
    shares_sold = models.PositiveBigIntegerField(default=0)
    income_units = models.PositiveBigIntegerField(default=0)
    per_share_scaled = models.JSONField(default=int)

    class Meta:
        constraints = [models.CheckConstraint(condition=models.Q(id=1), name="one_mirror")]

    def __str__(self) -> str:
        return f"The mirror at block {self.block}"

    @classmethod
    def locked(cls) -> Self:
        return cls.objects.select_for_update().get()

    @cached_property
    def terms(self) -> Terms:
        return Terms(**self.parameters)

    @property
    def price_units(self) -> int:
        return self.terms.price_units(self.shares_sold)

    @property
    def shares_left(self) -> int:
        return self.terms.share_cap - self.shares_sold

    def chain_time(self, now: datetime) -> datetime:
        """The time of a block mined now. The newest block's will not do: an idle chain may mine none."""
        return now + self.lead


class Holder(models.Model):
    address = models.CharField(max_length=42, primary_key=True)
    shares = models.PositiveBigIntegerField(default=0, db_index=True)
    per_share_seen_scaled = models.JSONField(default=int)
    earned_scaled = models.JSONField(default=int)
    withdrawn_units = models.PositiveBigIntegerField(default=0)

    def __str__(self) -> str:
        return self.address

    def owed_scaled(self, mirror: Mirror) -> int:
        return int(self.earned_scaled + self.shares * (mirror.per_share_scaled - self.per_share_seen_scaled))


class Income(models.Model):
    """What was shared among holders."""

    timestamp = models.PositiveBigIntegerField(db_index=True)
    units = models.PositiveBigIntegerField()

    def __str__(self) -> str:
        return f"{self.units} at {self.timestamp}"


class Member(models.Model):
    """An address that has claimed a win, or taken part in a delegation."""

    address = models.CharField(max_length=42, primary_key=True)
    votes_units = models.PositiveBigIntegerField(default=0, help_text="The votes that it has won.")
    weight_units = models.PositiveBigIntegerField(default=0, help_text="The votes that it casts.")
    delegate = models.CharField(max_length=42, blank=True, help_text="Who casts its votes, if another does.")
    badge_block = models.PositiveBigIntegerField(
        null=True, blank=True, db_index=True, help_text="Where the badge changed, until it is read again."
    )
    badge_image = models.TextField(blank=True)
    badge_name = models.CharField(max_length=120, blank=True)

    def __str__(self) -> str:
        return self.address

    @classmethod
    def listed(cls) -> models.QuerySet[Self]:
        """Those who have won votes or cast some, the weightiest first."""
        members = cls.objects.exclude(votes_units=0, weight_units=0)
        return members.order_by("-weight_units", "-votes_units", "address")

    @property
    def received_units(self) -> int:
        """The votes that others have delegated to it."""
        return self.weight_units - (0 if self.delegate else self.votes_units)


class Checkpoint(models.Model):
    """An address's weight from this time on. Of two in one second, the later row counts."""

    address = models.CharField(max_length=42)
    units = models.PositiveBigIntegerField()
    at = models.DateTimeField()

    class Meta:
        indexes = [models.Index(fields=["address", "at"], name="weights_of_address")]

    def __str__(self) -> str:
        return f"{self.units} for {self.address} at {self.at}"


class Minting(models.Model):
    """Votes that a claim gave."""

    address = models.CharField(max_length=42, db_index=True)
    units = models.PositiveBigIntegerField()
    at = models.DateTimeField()

    def __str__(self) -> str:
        return f"{self.units} for {self.address}"


class Payout(models.Model):
    units = models.PositiveBigIntegerField()
    at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return f"{self.units} at {self.at}"


class State(models.TextChoices):
    PENDING = "pending", _("Opens soon")
    ACTIVE = "active", _("Voting")
    CLOSING = "closing", _("Closing soon")
    COUNTING = "counting", _("Counting")
    PASSED = "passed", _("Passed")
    QUEUED = "queued", _("Queued")
    READY = "ready", _("Ready to execute")
    EXECUTED = "executed", _("Executed")
    APPROVED = "approved", _("Approved")  # A poll that has passed.
    DEFEATED = "defeated", _("Defeated")
    CANCELLED = "cancelled", _("Cancelled")
    EXPIRED = "expired", _("Expired")


VOTING = (State.ACTIVE, State.CLOSING)
OPEN = (State.PENDING, *VOTING)
CARRIED = (State.PASSED, State.QUEUED, State.READY)
UNFINISHED = (*OPEN, State.COUNTING, *CARRIED)


class Proposal(models.Model):
    id = models.CharField(max_length=64, primary_key=True, help_text="The Fund's id, in hexadecimal.")
    number = models.PositiveIntegerField(unique=True)
    proposer = models.CharField(max_length=42)
    transaction_hash = models.CharField(max_length=66)
    title = models.TextField(blank=True)
    description = models.TextField(blank=True)
    is_cut = models.BooleanField(help_text="The chain holds a longer description.")
    description_hash = models.CharField(max_length=64)
    calls = models.JSONField(help_text="[target, wei, data in hexadecimal]")
    is_poll = models.BooleanField(default=False)
    quorum_units = models.PositiveBigIntegerField()
    for_units = models.PositiveBigIntegerField(default=0)
    against_units = models.PositiveBigIntegerField(default=0)
    abstain_units = models.PositiveBigIntegerField(default=0)
    # Each is the first instant of what it names.
    created_at = models.DateTimeField()
    opens_at = models.DateTimeField()
    closes_at = models.DateTimeField()
    queued_at = models.DateTimeField(null=True, blank=True)
    unlocks_at = models.DateTimeField(null=True, blank=True)
    expires_at = models.DateTimeField()
    executed_at = models.DateTimeField(null=True, blank=True)
    cancelled_at = models.DateTimeField(null=True, blank=True)
    state = models.CharField(max_length=10, choices=State, blank=True, db_index=True)
    due_at = models.DateTimeField(
        null=True, blank=True, db_index=True, help_text="When the state may change."
    )

    def __str__(self) -> str:
        return demo_texts.translated(self.title) or gettext("Proposal %d") % self.number

    def get_absolute_url(self) -> str:
        return reverse("proposal", args=[self.pk])

    @property
    def chain_id(self) -> int:
        return int(self.pk, 16)

    @property
    def contents(self) -> tuple[list[str], list[int], list[bytes], bytes]:
        """The arguments by which the Fund knows it."""
        targets, values, data = map(list, zip(*self.calls, strict=True))
        return targets, values, list(map(bytes.fromhex, data)), bytes.fromhex(self.description_hash)

    @property
    def cast_units(self) -> int:
        return self.turnout_units + self.against_units

    @property
    def turnout_units(self) -> int:
        """What counts towards the quorum."""
        return self.for_units + self.abstain_units

    @property
    def has_quorum(self) -> bool:
        return self.turnout_units >= self.quorum_units

    @property
    def has_majority(self) -> bool:
        return self.for_units > self.against_units

    @property
    def is_voting(self) -> bool:
        return self.state in VOTING

    @property
    def is_unfinished(self) -> bool:
        return self.state in UNFINISHED


class Support(models.IntegerChoices):
    FOR = 1, _("For")
    AGAINST = 0, _("Against")
    ABSTAIN = 2, _("Abstain")


class Vote(models.Model):
    proposal = models.ForeignKey(Proposal, models.CASCADE, related_name="votes", db_index=False)
    voter = models.CharField(max_length=42)
    support = models.PositiveSmallIntegerField(choices=Support)
    units = models.PositiveBigIntegerField()
    reason = models.TextField(blank=True)
    at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["proposal", "voter"], name="one_vote_per_voter")]

    def __str__(self) -> str:
        return f"{self.voter}: {self.get_support_display()}"


class Comment(models.Model):
    proposal_id = models.CharField(max_length=64, db_index=True)
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    text = models.TextField()
    created_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.text[:60]


class Draft(models.Model):
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    typed = models.JSONField(help_text="The fields of the proposal form.")
    proposal_id = models.CharField(max_length=64, blank=True, help_text="What it was last reviewed as.")
    saved_at = models.DateTimeField()

    def __str__(self) -> str:
        return str(self.typed.get("title") or gettext("Untitled"))


class Retried(models.Model):
    """A call for the operator to send. Its times are the site's."""

    tries = models.PositiveIntegerField(default=0)
    due_at = models.DateTimeField()

    class Meta:
        abstract = True

    def put_off(self, now: datetime) -> None:
        """Called before each try, so that however the try fails, the next one waits twice as long."""
        self.due_at = now + min(MAX_RETRY, FIRST_RETRY * 2 ** min(self.tries, 10))
        self.tries += 1
        self.save(update_fields=["tries", "due_at"])


class Attempt(Retried):
    """The operator's tries to queue a proposal, or to execute it."""

    proposal_id = models.CharField(max_length=64)
    state = models.CharField(max_length=10, choices=State, help_text="The state that it is to leave.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["proposal_id", "state"], name="one_attempt_per_step")]

    def __str__(self) -> str:
        return f"{self.tries} tries on {self.proposal_id}"


class SignedVote(Retried):
    """A vote that its voter has signed, for the operator to send."""

    class Status(models.TextChoices):
        WAITING = "waiting"
        COUNTED = "counted"
        FAILED = "failed"

    proposal_id = models.CharField(max_length=64)
    voter = models.CharField(max_length=42)
    support = models.PositiveSmallIntegerField(choices=Support)
    reason = models.TextField(blank=True)
    nonce = models.PositiveBigIntegerField()
    signature = models.CharField(max_length=130)
    status = models.CharField(max_length=10, choices=Status, default=Status.WAITING, db_index=True)
    problem = models.TextField(blank=True, help_text="Why it failed.")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["proposal_id", "voter"], name="one_signed_vote_per_voter"),
            models.UniqueConstraint(
                fields=["voter", "nonce"], condition=models.Q(status="waiting"), name="one_vote_per_nonce"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.voter}: {self.get_support_display()}"
