from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("wallet", "0012_contracts_version_2")]

    operations = [
        migrations.RenameField(model_name="binding", old_name="genesis", new_name="anchor_hash"),
        migrations.AddField(
            model_name="binding",
            name="anchor_block",
            field=models.PositiveBigIntegerField(db_default=0, default=0),
        ),
    ]
