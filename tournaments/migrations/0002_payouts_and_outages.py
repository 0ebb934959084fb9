import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("game", "0003_payouts"),
        ("tournaments", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="TournamentRecord",
            fields=[
                (
                    "tournament",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        primary_key=True,
                        related_name="record",
                        serialize=False,
                        to="tournaments.tournament",
                    ),
                ),
                ("text", models.TextField()),
                ("sha256", models.CharField(max_length=64)),
            ],
        ),
        migrations.AddField(
            model_name="event",
            name="outages_counted_at",
            field=models.DateTimeField(default=django.utils.timezone.now),
            preserve_default=False,
        ),
        migrations.AddField(
            model_name="event",
            name="payout",
            field=models.OneToOneField(
                blank=True,
                help_text="Of a tour's own pot.",
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="game.payout",
            ),
        ),
        migrations.AddField(
            model_name="event",
            name="resumes_at",
            field=models.DateTimeField(
                blank=True, help_text="After a long outage, no match is called before this.", null=True
            ),
        ),
        migrations.AddField(
            model_name="tournament",
            name="payout",
            field=models.OneToOneField(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="game.payout",
            ),
        ),
        migrations.AlterField(
            model_name="event",
            name="cause",
            field=models.CharField(
                blank=True,
                choices=[
                    ("too_few", "Too few players came."),
                    ("no_champion", "Nobody was left to win it."),
                    ("staff", "Staff called it off."),
                    ("creator", "Its creator called it off."),
                    ("outage", "The site was down for over an hour."),
                    ("fair_play", "A player’s matches failed a fair play check."),
                ],
                max_length=20,
            ),
        ),
        migrations.AlterField(
            model_name="tournament",
            name="cause",
            field=models.CharField(
                blank=True,
                choices=[
                    ("too_few", "Too few players came."),
                    ("no_champion", "Nobody was left to win it."),
                    ("staff", "Staff called it off."),
                    ("creator", "Its creator called it off."),
                    ("outage", "The site was down for over an hour."),
                    ("fair_play", "A player’s matches failed a fair play check."),
                ],
                max_length=20,
            ),
        ),
    ]
