from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("core", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Brand",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(default="Find it First", max_length=30, verbose_name="name")),
                (
                    "logo",
                    models.BinaryField(default=b"", help_text="A square PNG, or nothing for the usual one."),
                ),
                ("button_colour", models.CharField(default="#ffd23f", max_length=7, verbose_name="buttons")),
                (
                    "light_colour",
                    models.CharField(
                        default="#fff7e8", max_length=7, verbose_name="background of the light theme"
                    ),
                ),
                (
                    "dark_colour",
                    models.CharField(
                        default="#150d38", max_length=7, verbose_name="background of the dark theme"
                    ),
                ),
                (
                    "links",
                    models.JSONField(
                        default=list, help_text="For the footer, each as its label and its address."
                    ),
                ),
            ],
            options={
                "verbose_name": "brand",
                "verbose_name_plural": "brand",
            },
        ),
        migrations.CreateModel(
            name="Switches",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("off", models.JSONField(default=list, help_text="The keys of what is turned off.")),
            ],
            options={
                "verbose_name": "switches",
                "verbose_name_plural": "switches",
            },
        ),
    ]
