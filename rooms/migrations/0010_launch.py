from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("rooms", "0009_event_chat"),
    ]

    operations = [
        migrations.AddField(
            model_name="mute",
            name="until",
            field=models.DateTimeField(blank=True, help_text="Without it, until staff lift it.", null=True),
        ),
    ]
