import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("arcade", "0003_equal_hands"),
        ("game", "0003_payouts"),
    ]

    operations = [
        migrations.AddField(
            model_name="pool",
            name="payout",
            field=models.OneToOneField(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="game.payout",
            ),
        ),
        migrations.AddField(
            model_name="round",
            name="closed_early",
            field=models.BooleanField(default=False, help_text="By staff, so its unused plays carry over."),
        ),
        migrations.AddField(
            model_name="round",
            name="opened_at",
            field=models.DateTimeField(default=django.utils.timezone.now),
            preserve_default=False,
        ),
        migrations.AlterField(
            model_name="pool",
            name="outcome",
            field=models.CharField(
                blank=True,
                choices=[
                    ("paid", "Those who backed the winner share the other stakes."),
                    ("walkover", "The match was a walkover, so every bet went back."),
                    ("void", "The match was void or had no winner, so every bet went back."),
                    ("cancelled", "The winner’s play failed a fair play check, so every bet went back."),
                    ("nobody", "Nobody backed the winner, so every bet went back."),
                    ("everybody", "Everybody backed the winner, so every bet went back."),
                ],
                max_length=10,
            ),
        ),
    ]
