from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("arcade", "0008_engine"),
    ]

    operations = [
        migrations.CreateModel(
            name="OutsideGame",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("title", models.CharField(max_length=60, verbose_name="title")),
                ("address", models.CharField(max_length=500, verbose_name="address")),
                ("webp", models.BinaryField()),
            ],
            options={
                "ordering": ["title"],
            },
        ),
    ]
