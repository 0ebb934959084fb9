import django.utils.timezone
from django.db import migrations, models

import game.highscore.models


class Migration(migrations.Migration):
    dependencies = [
        ("game", "0005_training"),
    ]

    operations = [
        migrations.AlterField(
            model_name="table",
            name="opening_mark",
            field=models.PositiveIntegerField(
                default=game.highscore.models.default_opening_mark, help_text="The first record, in points."
            ),
        ),
        migrations.AlterField(
            model_name="table",
            name="record_at",
            field=models.DateTimeField(default=django.utils.timezone.now, editable=False),
        ),
    ]
