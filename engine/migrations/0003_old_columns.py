from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("engine", "0002_engine"), ("fifsite", "0003_engine")]
    operations = [
        migrations.RemoveIndex(
            model_name="run",
            name="open_runs",
        ),
        migrations.RemoveField(
            model_name="game",
            name="edition",
        ),
        migrations.RemoveField(
            model_name="game",
            name="first_difficulty",
        ),
        migrations.RemoveField(
            model_name="game",
            name="fixed_clock_s",
        ),
        migrations.RemoveField(
            model_name="loggedmove",
            name="bottom",
        ),
        migrations.RemoveField(
            model_name="loggedmove",
            name="top",
        ),
        migrations.RemoveField(
            model_name="run",
            name="boosts",
        ),
        migrations.RemoveField(
            model_name="run",
            name="due_at",
        ),
        migrations.RemoveField(
            model_name="run",
            name="hints",
        ),
        migrations.RemoveField(
            model_name="run",
            name="lives",
        ),
    ]
