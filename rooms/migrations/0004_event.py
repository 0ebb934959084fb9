from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("engine", "0001_moved"), ("rooms", "0003_unpaid_seats")]
    operations = [
        migrations.RenameField("room", "event_page", "event"),
    ]
