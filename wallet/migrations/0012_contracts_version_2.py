from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("wallet", "0011_sources_keep_no_balance"),
    ]

    operations = [
        migrations.AddField(
            model_name="binding",
            name="reserve_scale",
            field=models.PositiveBigIntegerField(db_default=1, default=1),
        ),
        migrations.AddField(
            model_name="binding",
            name="version",
            field=models.PositiveSmallIntegerField(db_default=1, default=1, help_text="Of the contracts."),
        ),
        migrations.AddField(
            model_name="bridge",
            name="watched_batch",
            field=models.PositiveBigIntegerField(
                db_default=0,
                default=0,
                help_text="The newest foreign batch for which the Game has been paused.",
            ),
        ),
        migrations.AddField(
            model_name="bridge",
            name="wound_down_at",
            field=models.DateTimeField(blank=True, help_text="When the Game ended for good.", null=True),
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
                ],
                max_length=20,
            ),
        ),
    ]
