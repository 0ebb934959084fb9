from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("engine", "0001_moved"), ("progress", "0002_figures_store_and_feedback")]
    operations = [
        migrations.RenameField("assistedrun", "page", "contest"),
    ]
