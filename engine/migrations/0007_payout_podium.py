from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("engine", "0006_leases"),
    ]

    operations = [
        migrations.AddField(
            model_name="payout",
            name="podium",
            field=models.JSONField(
                default=list, help_text="The weights of the paid places, if not the usual."
            ),
        ),
    ]
