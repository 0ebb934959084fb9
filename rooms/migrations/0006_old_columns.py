from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("rooms", "0005_engine"), ("fifsite", "0003_engine")]
    operations = [
        migrations.RemoveIndex(
            model_name="room",
            name="live_rooms",
        ),
        migrations.RemoveField(
            model_name="room",
            name="due_at",
        ),
        migrations.RemoveField(
            model_name="room",
            name="pokes",
        ),
    ]
