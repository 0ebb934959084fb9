from django.conf import settings
from django.db import models

from wallet.models.bridge import Attestation, Batch, Bridge, Claim, Outgoing
from wallet.models.extensions import Extension, ExtensionLog
from wallet.models.faucet import Allowance, FaucetSettings
from wallet.models.ledger import SOURCES, Account, Kind, Reason, Reward, Stake, Transfer
from wallet.models.operations import LIFETIME, Operation

__all__ = [
    "LIFETIME",
    "SOURCES",
    "Account",
    "Allowance",
    "Attestation",
    "Batch",
    "Binding",
    "Bridge",
    "Challenge",
    "Claim",
    "Extension",
    "ExtensionLog",
    "FaucetSettings",
    "Kind",
    "Operation",
    "Outgoing",
    "Reason",
    "Reward",
    "Stake",
    "Transfer",
    "Wallet",
]


class Binding(models.Model):
    """The one chain and deployment that this database belongs to. Its balances mean nothing on any other."""

    is_practice = models.BooleanField()
    chain_id = models.PositiveBigIntegerField()
    # A block that tells this chain from others with its id.
    anchor_block = models.PositiveBigIntegerField(default=0, db_default=0)
    anchor_hash = models.CharField(max_length=66)
    launcher = models.CharField(max_length=42)
    first_block = models.PositiveBigIntegerField()
    play_money = models.BooleanField()
    version = models.PositiveSmallIntegerField(default=1, db_default=1, help_text="Of the contracts.")
    reserve_scale = models.PositiveBigIntegerField(default=1, db_default=1)
    addresses = models.JSONField()
    bound_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.CheckConstraint(condition=models.Q(id=1), name="one_binding")]

    def __str__(self) -> str:
        return f"{self.launcher} on chain {self.chain_id}"


class Wallet(models.Model):
    player = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, related_name="wallet")
    address = models.CharField(max_length=42, unique=True)
    is_practice = models.BooleanField(default=False, help_text="The server holds its key.")

    def __str__(self) -> str:
        return self.address


class Challenge(models.Model):
    """A Sign-In with Ethereum message that waits for its signature."""

    nonce = models.CharField(max_length=32, primary_key=True)
    address = models.CharField(max_length=42)
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, blank=True, related_name="+"
    )
    origin = models.TextField()
    message = models.TextField()
    expires_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return self.address
