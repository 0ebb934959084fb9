from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("rooms", "0007_free_play"),
    ]

    operations = [
        migrations.AddField(
            model_name="room",
            name="power",
            field=models.PositiveSmallIntegerField(
                db_default=0, default=0, help_text="By which players are matched."
            ),
        ),
    ]
