from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Deadline",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("kind", models.CharField(max_length=40)),
                ("key", models.CharField(blank=True, max_length=80)),
                ("due_at", models.DateTimeField(db_index=True)),
                (
                    "leased_until",
                    models.DateTimeField(blank=True, help_text="While a worker has it.", null=True),
                ),
            ],
            options={
                "default_permissions": (),
                "indexes": [models.Index(fields=["kind", "key"], name="deadlines_by_key")],
            },
        ),
    ]
