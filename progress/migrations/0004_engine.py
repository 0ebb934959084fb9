from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("progress", "0003_contest"),
    ]

    operations = [
        migrations.AlterField(
            model_name="stats",
            name="wins",
            field=models.JSONField(default=dict, help_text="By the slug of their leaderboard."),
        ),
    ]
