from django.conf import settings
from django.db import models
from django.db.models import F, Q
from django.utils.translation import gettext_lazy as _


class Kind(models.TextChoices):
    # An address's tickets on the chain are the sum of these three.
    TICKETS = "tickets", _("Tickets, free to play")
    ESCROW = "escrow", _("Tickets at stake")
    SPENT = "spent", _("Tickets spent, not yet burnt")
    # What spent tickets have become.
    POT = "pot", _("Pot")
    REWARDS = "rewards", _("Rewards, not yet settled")
    FEES = "fees", _("Fees, not yet settled")
    # A mirror, so that pages need not ask the node.
    TOKENS = "tokens", _("Tokens")
    # The broom race's coin.
    MW = "mw", _("MW")
    MW_HELD = "mw_held", _("MW in a bet or a voucher")
    MW_ON_CHAIN = "mw_on_chain", _("MW in wallets")
    # The other side of each of those four groups, which every game may touch. They keep no balance.
    TICKET_SUPPLY = "ticket_supply", _("All tickets")
    BACKING = "backing", _("All pots, rewards and fees")
    TOKEN_SUPPLY = "token_supply", _("All tokens")
    MW_SUPPLY = "mw_supply", _("All MW")


SOURCES = [Kind.TICKET_SUPPLY, Kind.BACKING, Kind.TOKEN_SUPPLY, Kind.MW_SUPPLY]


class Reason(models.TextChoices):
    BOUGHT = "bought", _("Tickets bought")
    GRANTED = "granted", _("Tickets granted by the Fund")
    STAKED = "staked", _("Tickets staked")
    RETURNED = "returned", _("Tickets returned")
    SPENT = "spent", _("Tickets played")
    WON = "won", _("Pot won")
    VOIDED = "voided", _("Win voided")
    SETTLED = "settled", _("Settled")
    STRUCK = "struck", _("Settlement struck")
    RECONCILED = "reconciled", _("Corrected to match the chain")
    MINTED = "minted", _("Tokens minted")
    REDEEMED = "redeemed", _("Tokens redeemed")
    PAID = "paid", _("Paid for tickets")
    CLAIMED = "claimed", _("Reward claimed")
    SENT = "sent", _("Token transfer")
    REFUNDED = "refunded", _("Tickets paid back after a ban")
    WOUND_DOWN = "wound_down", _("Tickets turned into tokens")
    SHARES = "shares", _("Shares bought")
    DIVIDEND = "dividend", _("Dividends withdrawn")
    MW_EARNED = "mw_earned", _("Won in a race")
    MW_SUMMONED = "mw_summoned", _("Summoning")
    MW_UPGRADED = "mw_upgraded", _("Upgrade")
    MW_TRADED = "mw_traded", _("Market")
    MW_BET = "mw_bet", _("Bet placed")
    MW_POOL = "mw_pool", _("Paid by a pool")
    MW_VOUCHER = "mw_voucher", _("Withdrawal")
    MW_UNUSED = "mw_unused", _("Unused voucher")
    MW_WITHDRAWN = "mw_withdrawn", _("Sent to the wallet")
    MW_DEPOSITED = "mw_deposited", _("Deposit")


class Account(models.Model):
    kind = models.CharField(max_length=20, choices=Kind)
    address = models.CharField(max_length=42, blank=True)
    label = models.CharField(max_length=100, blank=True)
    balance = models.BigIntegerField(default=0, editable=False, help_text="Kept by a trigger on transfers.")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["kind", "address", "label"], name="one_account_per_name"),
            models.CheckConstraint(condition=Q(balance__gte=0), name="no_overdraft"),
        ]
        indexes = [models.Index(fields=["kind"], condition=Q(balance__gt=0), name="accounts_in_use")]

    def __str__(self) -> str:
        return " ".join(filter(None, [self.kind, self.address, self.label]))


class Transfer(models.Model):
    """Both entries of a ledger transaction in one row, which therefore sums to zero.

    Triggers apply it to the two balances, and refuse to change or delete it.
    """

    key = models.CharField(max_length=200, unique=True)
    source = models.ForeignKey(Account, models.PROTECT, related_name="debits", db_index=False)
    target = models.ForeignKey(Account, models.PROTECT, related_name="credits", db_index=False)
    units = models.BigIntegerField()
    reason = models.CharField(max_length=20, choices=Reason)
    transaction_hash = models.CharField(max_length=66, blank=True)
    created_at = models.DateTimeField()

    class Meta:
        constraints = [
            models.CheckConstraint(condition=Q(units__gt=0), name="transfer_is_positive"),
            models.CheckConstraint(condition=~Q(source=F("target")), name="transfer_has_two_sides"),
            models.CheckConstraint(condition=~Q(key=""), name="transfer_has_a_key"),
        ]
        indexes = [
            models.Index(fields=["source", "-id"], name="debits"),
            models.Index(fields=["target", "-id"], name="credits"),
            models.Index(fields=["transaction_hash"], name="transfers_by_hash"),
        ]

    def __str__(self) -> str:
        return self.key


class Stake(models.Model):
    """Tickets that one player has put into one game. Play limits are counted from these."""

    key = models.CharField(max_length=100, unique=True)
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, related_name="stakes", db_index=False
    )
    address = models.CharField(max_length=42)
    units = models.PositiveBigIntegerField()
    spent_units = models.PositiveBigIntegerField(
        null=True, blank=True, help_text="Empty while it is in escrow."
    )
    created_at = models.DateTimeField()

    class Meta:
        constraints = [
            models.CheckConstraint(condition=Q(spent_units__lte=F("units")), name="spent_of_staked")
        ]
        indexes = [
            models.Index(fields=["player", "created_at"], name="stakes_of_player"),
            models.Index(fields=["address", "created_at"], name="stakes_of_address"),
            models.Index(fields=["address"], condition=Q(spent_units=None), name="open_stakes"),
        ]

    def __str__(self) -> str:
        return self.key


class Reward(models.Model):
    """A win on its way to the chain, whatever the mode. A large one goes in instalments."""

    key = models.CharField(max_length=100, unique=True)
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="rewards")
    address = models.CharField(max_length=42, db_index=True)
    units = models.PositiveBigIntegerField()
    unsettled_units = models.PositiveBigIntegerField()
    due_at = models.DateTimeField()
    held = models.BooleanField(default=False)
    record_hash = models.CharField(max_length=64)
    wins = models.PositiveIntegerField(help_text="The winner's wins so far, for the badge.")
    best_score = models.PositiveBigIntegerField()

    class Meta:
        constraints = [
            models.CheckConstraint(condition=Q(unsettled_units__lte=F("units")), name="unsettled_of_won")
        ]
        indexes = [models.Index(fields=["due_at"], condition=Q(unsettled_units__gt=0), name="open_rewards")]

    def __str__(self) -> str:
        return self.key
