from django.db import migrations, models

import pools.models


class Migration(migrations.Migration):
    dependencies = [
        ("arcade", "0006_resuming"),
    ]

    operations = [
        migrations.AlterField(
            model_name="arcadesettings",
            name="pools_are_on",
            field=models.BooleanField(
                default=pools.models.is_practice_chain,
                help_text="Betting on other people's play may need a licence where you operate.",
                verbose_name="spectator pools are on",
            ),
        ),
    ]
