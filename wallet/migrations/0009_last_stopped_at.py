from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("wallet", "0008_reviewing_again"),
    ]

    operations = [
        migrations.AddField(
            model_name="bridge",
            name="last_stopped_at",
            field=models.DateTimeField(
                blank=True, help_text="When staking was last seen to be stopped.", null=True
            ),
        ),
    ]
