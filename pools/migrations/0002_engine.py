import django.core.validators
import django.db.models.deletion
from django.db import migrations, models

import pools.models


class Migration(migrations.Migration):
    dependencies = [
        ("engine", "0002_engine"),
        ("pools", "0001_moved"),
    ]

    operations = [
        migrations.AddField(
            model_name="pool",
            name="record",
            field=models.OneToOneField(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="engine.record",
            ),
        ),
        migrations.CreateModel(
            name="PoolSettings",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "pools_are_on",
                    models.BooleanField(
                        default=pools.models.is_practice_chain,
                        help_text="Betting on other people's play may need a licence where you operate.",
                        verbose_name="spectator pools are on",
                    ),
                ),
                (
                    "pool_cap",
                    models.PositiveSmallIntegerField(
                        default=10,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(1000),
                        ],
                        verbose_name="most tickets in one bet",
                    ),
                ),
            ],
            options={
                "verbose_name": "pool settings",
                "verbose_name_plural": "pool settings",
                "constraints": [
                    models.CheckConstraint(condition=models.Q(("id", 1)), name="one_pool_settings")
                ],
            },
        ),
    ]
