import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("rooms", "0008_power"),
    ]

    operations = [
        migrations.AddField(
            model_name="message",
            name="event_id",
            field=models.UUIDField(blank=True, db_index=True, help_text="If it has no room.", null=True),
        ),
        migrations.AlterField(
            model_name="message",
            name="room",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="messages",
                to="rooms.room",
            ),
        ),
    ]
