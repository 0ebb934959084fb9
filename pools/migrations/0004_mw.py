import django.core.validators
import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("pools", "0003_old_columns")]
    operations = [
        migrations.AddField(
            model_name="poolsettings",
            name="mw_cap",
            field=models.PositiveSmallIntegerField(
                default=100,
                validators=[
                    django.core.validators.MinValueValidator(1),
                    django.core.validators.MaxValueValidator(10000),
                ],
                verbose_name="most MW in one bet",
            ),
        ),
        migrations.AddField(
            model_name="pool",
            name="coin",
            field=models.CharField(
                choices=[("tickets", "Tickets"), ("mw", "MW")], default="tickets", max_length=10
            ),
        ),
        migrations.AddField(
            model_name="bet",
            name="key",
            field=models.CharField(
                default="", help_text="Of the form that placed it, and in the ledger.", max_length=100
            ),
            preserve_default=False,
        ),
        migrations.AddField(
            model_name="bet",
            name="address",
            field=models.CharField(default="", max_length=42),
            preserve_default=False,
        ),
        migrations.AddField(
            model_name="bet",
            name="units",
            field=models.PositiveBigIntegerField(default=0),
            preserve_default=False,
        ),
        migrations.AddField(model_name="bet", name="is_mw_settled", field=models.BooleanField(default=False)),
        migrations.AlterField(
            model_name="bet",
            name="stake",
            field=models.OneToOneField(
                blank=True,
                help_text="A bet in MW has none.",
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="wallet.stake",
            ),
        ),
    ]
