from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("fairplay", "0002_strong_holds")]

    operations = [
        migrations.RemoveField(
            model_name="hold",
            name="entry",
        ),
        migrations.RemoveField(
            model_name="hold",
            name="passed_to",
        ),
        migrations.RemoveField(
            model_name="hold",
            name="succession",
        ),
    ]
