from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("engine", "0001_moved"), ("fairplay", "0003_remove_succession")]
    operations = [
        migrations.RenameField("hold", "page", "contest"),
    ]
