import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("game", "0002_held_high_scores"),
        ("wallet", "0005_claims"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="heartbeat",
            name="reached_url",
            field=models.CharField(
                blank=True,
                help_text=(
                    "FIF_SITE_URL, once the site has reached itself there. From then on, not reaching it "
                    "is an outage. Empty this if players reach that address but the site's own servers no"
                    " longer can."
                ),
                max_length=200,
                verbose_name="address that is watched",
            ),
        ),
        migrations.AddField(
            model_name="prize",
            name="place",
            field=models.PositiveIntegerField(
                blank=True,
                default=1,
                help_text="Only the first is a win. Empty for a returned bet.",
                null=True,
            ),
        ),
        migrations.AddField(
            model_name="result",
            name="signs",
            field=models.JSONField(
                blank=True, help_text="Of inhuman play. Empty until it is checked.", null=True
            ),
        ),
        migrations.CreateModel(
            name="Payout",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(max_length=80, unique=True)),
                (
                    "mode",
                    models.CharField(
                        choices=[
                            ("solo", "Solo"),
                            ("highscore", "High Score"),
                            ("duel", "1 vs 1"),
                            ("multiplayer", "Multiplayer"),
                            ("tournament", "Tournament"),
                            ("tour", "Tour"),
                            ("daily", "Daily Round"),
                            ("potato", "Hot Potato"),
                            ("pool", "Spectator pool"),
                        ],
                        max_length=20,
                    ),
                ),
                ("page", models.CharField(db_index=True, max_length=100)),
                ("pot_label", models.CharField(max_length=100)),
                ("units", models.PositiveBigIntegerField()),
                (
                    "rule",
                    models.CharField(
                        choices=[
                            ("winners", "winners"),
                            ("podium", "podium"),
                            ("totals", "totals"),
                            ("bets", "bets"),
                        ],
                        max_length=10,
                    ),
                ),
                ("paid_places", models.PositiveSmallIntegerField(default=1)),
                ("record_hash", models.CharField(max_length=64)),
                ("claimable_at", models.DateTimeField()),
                (
                    "status",
                    models.CharField(
                        choices=[("held", "Held"), ("due", "Due"), ("done", "Done")],
                        default="due",
                        max_length=10,
                    ),
                ),
                ("is_cancelled", models.BooleanField(default=False)),
                (
                    "stakes",
                    models.ManyToManyField(
                        help_text="Those that were still in escrow.", related_name="+", to="wallet.stake"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Entrant",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("address", models.CharField(max_length=42)),
                (
                    "place",
                    models.PositiveIntegerField(blank=True, help_text="Empty if they cannot win.", null=True),
                ),
                ("weight", models.PositiveBigIntegerField(default=0, help_text="A total, or a bet.")),
                ("run_ids", models.JSONField(default=list, help_text="The runs that earned the place.")),
                ("is_void", models.BooleanField(default=False)),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="rankings",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "payout",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="entrants", to="game.payout"
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.AddField(
            model_name="prize",
            name="payout",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="prizes",
                to="game.payout",
            ),
        ),
        migrations.AddIndex(
            model_name="payout",
            index=models.Index(
                condition=models.Q(("status", "done"), _negated=True), fields=["status"], name="open_payouts"
            ),
        ),
    ]
