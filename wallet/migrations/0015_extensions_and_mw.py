import django.db.models.deletion
from django.db import migrations, models

from wallet.ledger import triggers


class Migration(migrations.Migration):
    dependencies = [
        ("wallet", "0014_indexer_pace"),
    ]

    operations = [
        migrations.RunPython(triggers.drop),
        migrations.CreateModel(
            name="Extension",
            fields=[
                ("name", models.CharField(max_length=20, primary_key=True, serialize=False)),
                ("launcher", models.CharField(max_length=42)),
                ("first_block", models.PositiveBigIntegerField()),
                ("addresses", models.JSONField()),
                (
                    "epoch",
                    models.PositiveIntegerField(
                        help_text="The bridge's, when it was last read from its start."
                    ),
                ),
                ("block", models.PositiveBigIntegerField(blank=True, null=True)),
                ("block_at", models.DateTimeField(blank=True, null=True)),
                ("log_count", models.PositiveBigIntegerField(default=0)),
                ("is_rereading", models.BooleanField(default=False)),
                (
                    "stuck_since",
                    models.DateTimeField(
                        blank=True, help_text="Since when logs have been missing.", null=True
                    ),
                ),
            ],
        ),
        migrations.AlterField(
            model_name="account",
            name="kind",
            field=models.CharField(
                choices=[
                    ("tickets", "Tickets, free to play"),
                    ("escrow", "Tickets at stake"),
                    ("spent", "Tickets spent, not yet burnt"),
                    ("pot", "Pot"),
                    ("rewards", "Rewards, not yet settled"),
                    ("fees", "Fees, not yet settled"),
                    ("tokens", "Tokens"),
                    ("mw", "MW"),
                    ("mw_held", "MW in a bet or a voucher"),
                    ("mw_on_chain", "MW in wallets"),
                    ("ticket_supply", "All tickets"),
                    ("backing", "All pots, rewards and fees"),
                    ("token_supply", "All tokens"),
                    ("mw_supply", "All MW"),
                ],
                max_length=20,
            ),
        ),
        migrations.AlterField(
            model_name="transfer",
            name="reason",
            field=models.CharField(
                choices=[
                    ("bought", "Tickets bought"),
                    ("granted", "Tickets granted by the Fund"),
                    ("staked", "Tickets staked"),
                    ("returned", "Tickets returned"),
                    ("spent", "Tickets played"),
                    ("won", "Pot won"),
                    ("voided", "Win voided"),
                    ("settled", "Settled"),
                    ("struck", "Settlement struck"),
                    ("reconciled", "Corrected to match the chain"),
                    ("minted", "Tokens minted"),
                    ("redeemed", "Tokens redeemed"),
                    ("paid", "Paid for tickets"),
                    ("claimed", "Reward claimed"),
                    ("sent", "Token transfer"),
                    ("refunded", "Tickets paid back after a ban"),
                    ("wound_down", "Tickets turned into tokens"),
                    ("shares", "Shares bought"),
                    ("dividend", "Dividends withdrawn"),
                    ("mw_earned", "Won in a race"),
                    ("mw_summoned", "Summoning"),
                    ("mw_upgraded", "Upgrade"),
                    ("mw_traded", "Market"),
                    ("mw_bet", "Bet placed"),
                    ("mw_pool", "Paid by a pool"),
                    ("mw_voucher", "Withdrawal"),
                    ("mw_unused", "Unused voucher"),
                    ("mw_withdrawn", "Sent to the wallet"),
                    ("mw_deposited", "Deposit"),
                ],
                max_length=20,
            ),
        ),
        migrations.CreateModel(
            name="ExtensionLog",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("subject", models.CharField(db_index=True, help_text="What it is about.", max_length=100)),
                ("event", models.CharField(max_length=40)),
                ("args", models.JSONField()),
                ("transaction_hash", models.CharField(max_length=66)),
                (
                    "is_draft",
                    models.BooleanField(default=False, help_text="It counts once the rereading has ended."),
                ),
                (
                    "extension",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="logs",
                        to="wallet.extension",
                    ),
                ),
            ],
        ),
        migrations.RunPython(triggers.create),
    ]
