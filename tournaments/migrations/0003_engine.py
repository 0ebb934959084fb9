import django.db.models.deletion
from django.db import migrations, models

import engine.games


class Migration(migrations.Migration):
    dependencies = [
        ("engine", "0002_engine"),
        ("tournaments", "0002_payouts_and_outages"),
    ]

    operations = [
        migrations.AddField(
            model_name="dailyheats",
            name="game_key",
            field=models.CharField(
                choices=engine.games.choices,
                default=engine.games.default_key,
                max_length=20,
                verbose_name="game",
            ),
        ),
        migrations.AddField(
            model_name="event",
            name="game_key",
            field=models.CharField(
                choices=engine.games.choices,
                default=engine.games.default_key,
                max_length=20,
                verbose_name="game",
            ),
        ),
        migrations.AddField(
            model_name="event",
            name="record",
            field=models.OneToOneField(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="engine.record",
            ),
        ),
        migrations.AddField(
            model_name="tournament",
            name="record",
            field=models.OneToOneField(
                blank=True,
                help_text="Only in a tour, which pays it early.",
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="engine.record",
            ),
        ),
    ]
