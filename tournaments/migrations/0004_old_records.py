from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0003_engine"), ("fifsite", "0003_engine")]
    operations = [
        migrations.RemoveField("event", "due_at"),
        migrations.DeleteModel("EventRecord"),
        migrations.DeleteModel("TournamentRecord"),
    ]
