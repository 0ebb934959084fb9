from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("rooms", "0002_boards_and_mutes"),
    ]

    operations = [
        migrations.AddField(
            model_name="seat",
            name="is_unpaid",
            field=models.BooleanField(default=False, help_text="Its event has yet to get the fee."),
        ),
    ]
