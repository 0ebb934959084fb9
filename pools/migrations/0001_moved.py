from django.db import migrations

from core.moving import MoveModels


class Migration(migrations.Migration):
    dependencies = [("engine", "0001_moved")]
    operations = [
        MoveModels("arcade", ["Pool", "Bet"]),
    ]
