import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("rooms", "0005_engine"),
    ]

    operations = [
        migrations.CreateModel(
            name="Pause",
            fields=[
                (
                    "room",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        serialize=False,
                        to="rooms.room",
                    ),
                ),
                ("ends_at", models.DateTimeField()),
                ("outages_counted_at", models.DateTimeField()),
                (
                    "is_resuming",
                    models.BooleanField(default=False, help_text="Resumed, but a player is in another game."),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Table",
            fields=[],
            options={
                "verbose_name": "Hot Potato table",
                "proxy": True,
                "indexes": [],
                "constraints": [],
            },
            bases=("rooms.room",),
        ),
    ]
