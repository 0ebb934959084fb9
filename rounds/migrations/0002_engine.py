import datetime

import django.core.validators
import django.db.models.deletion
from django.db import migrations, models

import engine.games


class Migration(migrations.Migration):
    dependencies = [
        ("engine", "0002_engine"),
        ("rounds", "0001_moved"),
    ]

    operations = [
        migrations.CreateModel(
            name="RoundSettings",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "daily_close",
                    models.TimeField(
                        default=datetime.time(23, 55),
                        help_text="In the site's time zone. A round keeps the end and the service share "
                        "that it began with.",
                        verbose_name="end of a Daily Round",
                    ),
                ),
                (
                    "service_percent",
                    models.PositiveSmallIntegerField(
                        default=0,
                        validators=[django.core.validators.MaxValueValidator(50)],
                        verbose_name="service share of the daily pot, in percent",
                    ),
                ),
            ],
            options={
                "verbose_name": "daily round settings",
                "verbose_name_plural": "daily round settings",
            },
        ),
        migrations.AddField(
            model_name="round",
            name="game_key",
            field=models.CharField(default=engine.games.default_key, max_length=20, verbose_name="game"),
        ),
        migrations.AddField(
            model_name="round",
            name="record",
            field=models.OneToOneField(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="engine.record",
            ),
        ),
        migrations.AlterField(
            model_name="round",
            name="id",
            field=models.BigAutoField(
                auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
            ),
        ),
        migrations.AddConstraint(
            model_name="round",
            constraint=models.UniqueConstraint(fields=("game_key", "number"), name="one_round_per_number"),
        ),
        migrations.AddConstraint(
            model_name="roundsettings",
            constraint=models.CheckConstraint(condition=models.Q(("id", 1)), name="one_round_settings"),
        ),
    ]
