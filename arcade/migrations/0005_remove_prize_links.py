from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("arcade", "0004_payouts")]

    operations = [
        migrations.RemoveField(
            model_name="bet",
            name="prize",
        ),
        migrations.RemoveField(
            model_name="entry",
            name="prize",
        ),
    ]
