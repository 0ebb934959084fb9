from datetime import datetime, timedelta
from typing import Any
from urllib.parse import urlencode
from uuid import uuid4

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from eth_utils.abi import function_signature_to_4byte_selector

LIFETIME = timedelta(hours=12)
TICKET_PURCHASES = tuple(
    "0x" + function_signature_to_4byte_selector(signature).hex()
    for signature in ("buy(uint256)", "buyWithPermit(uint256,uint256,uint8,bytes32,bytes32)", "claimAndBuy()")
)


class Operation(models.Model):
    """One player's way through the steps of an action. It is only ever shown: the indexer books the money."""

    class Status(models.TextChoices):
        READY = "ready", _("Unfinished")
        WAITING = "waiting", _("Waiting")
        CONFIRMED = "confirmed", _("Confirmed")
        FAILED = "failed", _("Failed")

    id = models.UUIDField(primary_key=True, default=uuid4)
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", db_index=False)
    address = models.CharField(max_length=42)
    plan = models.JSONField()
    form_url = models.TextField(blank=True, db_default="")
    typed = models.JSONField(default=dict, help_text="The form's fields, so that it can be shown again.")
    next_url = models.TextField(blank=True)
    created_at = models.DateTimeField()
    status = models.CharField(max_length=10, choices=Status, default=Status.READY)
    reason = models.TextField(blank=True)
    is_outdated = models.BooleanField(default=False, help_text="Sending this plan again cannot succeed.")
    position = models.PositiveSmallIntegerField(default=0)
    # Of the step at `position`, once the wallet has been asked to send it.
    nonce = models.PositiveBigIntegerField(null=True, blank=True)
    data = models.TextField(blank=True)
    prompted_at = models.DateTimeField(
        null=True, blank=True, help_text="Empty again once the browser's wallet is known to have declined."
    )
    asked_block = models.PositiveBigIntegerField(default=0)
    transaction_hash = models.CharField(max_length=66, blank=True)
    seen_at = models.DateTimeField(
        null=True, blank=True, help_text="When it was last known to be on its way."
    )
    mined_block = models.PositiveBigIntegerField(null=True, blank=True)

    class Meta:
        indexes = [
            models.Index(fields=["player", "-created_at"], name="operations_of_player"),
            models.Index(fields=["status", "seen_at"], name="operations_on_their_way"),
        ]

    def __str__(self) -> str:
        return str(self.plan["title"])

    def get_absolute_url(self) -> str:
        return reverse("operation", args=[self.pk])

    @property
    def edit_url(self) -> str:
        return f"{self.form_url}?{urlencode({'edit': self.pk, 'next': self.next_url})}"

    @property
    def is_editable(self) -> bool:
        return bool(self.typed) and self.needs_player and not self.is_in_wallet

    @property
    def step(self) -> dict[str, Any]:
        return dict(self.plan["steps"][self.position])

    @property
    def is_at_last_step(self) -> bool:
        return self.position == len(self.plan["steps"]) - 1

    @property
    def buys_tickets(self) -> bool:
        return bool(self.plan["steps"][-1]["data"].startswith(TICKET_PURCHASES))

    @property
    def is_in_wallet(self) -> bool:
        """The wallet's prompt may still be open, even if the page that opened it is gone."""
        return self.status == self.Status.READY and self.prompted_at is not None

    @property
    def needs_player(self) -> bool:
        return self.status in (self.Status.READY, self.Status.FAILED)

    @property
    def may_be_in_flight(self) -> bool:
        """A wallet that was asked may have sent it, even if no page was left to say so."""
        return self.status == self.Status.WAITING or (
            self.status == self.Status.READY and self.nonce is not None
        )

    def is_stale(self, now: datetime) -> bool:
        return now > self.created_at + LIFETIME

    def move(self, **fields: Any) -> None:
        """Unless another request has moved it since it was read."""
        guards = ("pk", "position", "status", "transaction_hash", "prompted_at")
        as_read = {name: getattr(self, name) for name in guards}
        Operation.objects.filter(**as_read).update(**fields)
        self.refresh_from_db()
