import django.core.validators
import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import engine.games


class Migration(migrations.Migration):
    dependencies = [
        ("engine", "0001_moved"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="PaidGame",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "game_key",
                    models.CharField(
                        choices=engine.games.choices,
                        help_text="Programs play this game better than people do, and the checks will "
                        "miss some. On a real chain, nobody can stake tickets on it unless it "
                        "is listed here.",
                        max_length=20,
                        unique=True,
                        verbose_name="game",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Rating",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "game_key",
                    models.CharField(default=engine.games.default_key, max_length=20, verbose_name="game"),
                ),
                ("mu", models.FloatField(default=25)),
                ("sigma", models.FloatField(default=8.333333333333334)),
            ],
        ),
        migrations.CreateModel(
            name="Record",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("text", models.TextField()),
                ("sha256", models.CharField(max_length=64)),
            ],
        ),
        migrations.AddField(
            model_name="game",
            name="cut_ms",
            field=models.PositiveBigIntegerField(
                blank=True, help_text="Where a long outage ended it.", null=True
            ),
        ),
        migrations.AddField(
            model_name="game",
            name="game_key",
            field=models.CharField(default=engine.games.default_key, max_length=20, verbose_name="game"),
        ),
        migrations.AddField(
            model_name="game",
            name="pauses",
            field=models.JSONField(
                default=list,
                help_text="For each outage: the game's time then, and the delay of all pauses so far.",
            ),
        ),
        migrations.AddField(
            model_name="game",
            name="terms",
            field=models.JSONField(default=dict),
        ),
        migrations.AddField(
            model_name="heartbeat",
            name="longest_pause_s",
            field=models.PositiveIntegerField(
                default=120,
                help_text="After a longer outage the players have left, so its games are void and"
                " stakes go back.",
                verbose_name="longest pause, in seconds",
            ),
        ),
        migrations.AddField(
            model_name="loggedmove",
            name="args",
            field=models.JSONField(null=True),
        ),
        migrations.AddField(
            model_name="loggedmove",
            name="game",
            field=models.ForeignKey(
                db_index=False,
                help_text="Only in a shared log.",
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="moves",
                to="engine.game",
            ),
        ),
        migrations.AddField(
            model_name="prize",
            name="game_key",
            field=models.CharField(default=engine.games.default_key, max_length=20, verbose_name="game"),
        ),
        migrations.AddField(
            model_name="result",
            name="details",
            field=models.JSONField(blank=True, default=dict, help_text="Figures that only its game knows."),
        ),
        migrations.AddField(
            model_name="result",
            name="game_key",
            field=models.CharField(default=engine.games.default_key, max_length=20, verbose_name="game"),
        ),
        migrations.AddField(
            model_name="run",
            name="is_sealed",
            field=models.BooleanField(default=False, help_text="Its log has its closing entry."),
        ),
        migrations.AddField(
            model_name="run",
            name="loadout",
            field=models.JSONField(default=dict, help_text="What its seat began with, such as lives."),
        ),
        migrations.AlterField(
            model_name="heartbeat",
            name="longest_gap_s",
            field=models.PositiveIntegerField(
                default=5,
                help_text="If no web process is heard from for longer, that is an outage, and "
                "games are paused.",
                validators=[django.core.validators.MinValueValidator(3)],
                verbose_name="longest gap, in seconds",
            ),
        ),
        migrations.AlterField(
            model_name="loggedmove",
            name="run",
            field=models.ForeignKey(
                db_index=False,
                help_text="Whose move it is.",
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="moves",
                to="engine.run",
            ),
        ),
        migrations.AlterField(
            model_name="prize",
            name="contest",
            field=models.CharField(db_index=True, max_length=100),
        ),
        migrations.AlterField(
            model_name="result",
            name="finds",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AlterField(
            model_name="result",
            name="score",
            field=models.PositiveBigIntegerField(help_text="In its game's own units."),
        ),
        migrations.AddIndex(
            model_name="run",
            index=models.Index(condition=models.Q(("is_sealed", False)), fields=["game"], name="live_runs"),
        ),
        migrations.AddConstraint(
            model_name="loggedmove",
            constraint=models.UniqueConstraint(
                condition=models.Q(("game__isnull", False)),
                fields=("game", "number"),
                name="one_shared_move_per_number",
            ),
        ),
        migrations.AddField(
            model_name="rating",
            name="player",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="ratings",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="record",
            name="game",
            field=models.OneToOneField(
                blank=True, null=True, on_delete=django.db.models.deletion.PROTECT, to="engine.game"
            ),
        ),
        migrations.AddConstraint(
            model_name="rating",
            constraint=models.UniqueConstraint(fields=("player", "game_key"), name="one_rating_per_game"),
        ),
    ]
