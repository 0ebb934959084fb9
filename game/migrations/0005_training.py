from typing import Any

from django.db import migrations, models


def mark_training(apps: Any, schema_editor: Any) -> None:
    solo = apps.get_model("game", "Game").objects.filter(mode="solo")
    solo.exclude(first_difficulty=8, fixed_clock_s=None).update(is_training=True)


class Migration(migrations.Migration):
    dependencies = [("game", "0004_first_record_time")]

    operations = [
        migrations.AddField(
            model_name="game",
            name="is_training",
            field=models.BooleanField(db_default=False, default=False, help_text="Solo only. Never ranked."),
        ),
        migrations.RunPython(mark_training, migrations.RunPython.noop),
    ]
