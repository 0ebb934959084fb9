import django.core.validators
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("wallet", "0016_launch"),
    ]

    operations = [
        migrations.AlterField(
            model_name="allowance",
            name="network",
            field=models.CharField(blank=True, help_text="A keyed hash, kept for 30 days.", max_length=32),
        ),
        migrations.CreateModel(
            name="FaucetSettings",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "gifts_for_a_network",
                    models.PositiveSmallIntegerField(
                        default=10,
                        help_text=(
                            "For a public site with play money. "
                            "All accounts on a network share these gifts of 50 tokens. "
                            "Raise it while a school or a club signs up. 0 closes the faucet."
                        ),
                        validators=[django.core.validators.MaxValueValidator(1000)],
                        verbose_name="gifts to one network in 30 days",
                    ),
                ),
            ],
            options={
                "verbose_name": "faucet settings",
                "verbose_name_plural": "faucet settings",
                "constraints": [
                    models.CheckConstraint(condition=models.Q(("id", 1)), name="one_faucet_settings")
                ],
            },
        ),
    ]
