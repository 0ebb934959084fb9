import django.core.validators
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("rooms", "0011_packs"),
    ]

    operations = [
        migrations.AddField(
            model_name="room",
            name="is_any_rating",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="roomsettings",
            name="provisional_tickets",
            field=models.PositiveSmallIntegerField(
                default=10,
                help_text="The stake against strangers, in a player’s first ten rated matches of a game.",
                validators=[
                    django.core.validators.MinValueValidator(1),
                    django.core.validators.MaxValueValidator(100),
                ],
                verbose_name="most tickets while provisional",
            ),
        ),
        migrations.AddField(
            model_name="roomsettings",
            name="rating_reach",
            field=models.PositiveSmallIntegerField(
                default=300,
                help_text="How far apart strangers’ ratings may be in play for tickets. 0 sets no limit.",
                validators=[django.core.validators.MaxValueValidator(5000)],
            ),
        ),
    ]
