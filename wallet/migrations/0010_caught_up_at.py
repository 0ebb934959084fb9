from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("wallet", "0009_last_stopped_at"),
    ]

    operations = [
        migrations.AddField(
            model_name="bridge",
            name="caught_up_at",
            field=models.DateTimeField(
                blank=True, help_text="When the indexer last had booked every confirmed block.", null=True
            ),
        ),
        migrations.AlterField(
            model_name="bridge",
            name="last_stopped_at",
            field=models.DateTimeField(
                blank=True, help_text="When buying tickets was last seen to be stopped.", null=True
            ),
        ),
    ]
