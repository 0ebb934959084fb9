from django.db import migrations, models

import engine.games


class Migration(migrations.Migration):
    dependencies = [
        ("rooms", "0004_event"),
    ]

    operations = [
        migrations.AddField(
            model_name="room",
            name="game_key",
            field=models.CharField(default=engine.games.default_key, max_length=20, verbose_name="game"),
        ),
        migrations.AddField(
            model_name="room",
            name="min_size",
            field=models.PositiveSmallIntegerField(blank=True, help_text="Only a table has one.", null=True),
        ),
        migrations.AddField(
            model_name="room",
            name="opens_at",
            field=models.DateTimeField(blank=True, help_text="No seat is sold before this.", null=True),
        ),
        migrations.AddField(
            model_name="seeker",
            name="game_key",
            field=models.CharField(default=engine.games.default_key, max_length=20, verbose_name="game"),
        ),
        migrations.AlterField(
            model_name="room",
            name="event",
            field=models.CharField(blank=True, help_text="The name of its contest.", max_length=100),
        ),
    ]
