from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("rounds", "0002_engine"), ("fifsite", "0003_engine")]
    operations = [
        migrations.RemoveField(
            model_name="round",
            name="record_hash",
        ),
        migrations.RemoveField(
            model_name="round",
            name="record_text",
        ),
    ]
