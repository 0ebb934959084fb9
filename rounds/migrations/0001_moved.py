from django.db import migrations, models

from core.moving import MoveModels


class Migration(migrations.Migration):
    dependencies = [("engine", "0001_moved")]
    operations = [
        MoveModels("arcade", ["Round", "Entry", "Play"]),
        migrations.RenameField("round", "number", "id"),
        migrations.AddField(
            "round",
            "number",
            models.PositiveIntegerField(default=0, help_text="Counted for each game."),
            preserve_default=False,
        ),
        migrations.RunSQL("UPDATE rounds_round SET number = id"),
    ]
