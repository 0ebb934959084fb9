"""What passes between the site and the chain."""

from django.db import models
from django.db.models import Q

from race.models.collection import Item
from wallet import mw
from wallet.ledger.books import Name


class Voucher(models.Model):
    """For MW or for an item, whose token gets the voucher's id."""

    class Status(models.TextChoices):
        OPEN = "open"
        USED = "used"
        HANDED_BACK = "handed_back"
        LAPSED = "lapsed"

    id = models.PositiveBigIntegerField(primary_key=True)
    address = models.CharField(max_length=42, db_index=True)
    units = models.PositiveBigIntegerField(default=0)
    item = models.ForeignKey(Item, models.PROTECT, null=True, blank=True, related_name="vouchers")
    deadline = models.DateTimeField()
    status = models.CharField(max_length=12, choices=Status, default=Status.OPEN)
    created_at = models.DateTimeField()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["item"], condition=Q(status__in=["open", "used"]), name="one_token_per_item"
            )
        ]
        indexes = [models.Index(fields=["deadline"], condition=Q(status="open"), name="open_vouchers")]

    def __str__(self) -> str:
        return f"Voucher {self.pk}"

    @property
    def holding(self) -> Name:
        return mw.held(f"voucher:{self.pk}")


class Depositor(models.Model):
    address = models.CharField(max_length=42, primary_key=True)
    booked_units = models.PositiveBigIntegerField(default=0, help_text="All its deposits.")
    owed_units = models.PositiveBigIntegerField(
        default=0, help_text="What the books did not cover. The next deposit pays it."
    )

    def __str__(self) -> str:
        return self.address
