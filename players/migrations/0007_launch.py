import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("players", "0006_free_play"),
    ]

    operations = [
        migrations.CreateModel(
            name="Countries",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "rule",
                    models.CharField(
                        choices=[
                            ("any", "From any country"),
                            ("only", "Only from these countries"),
                            ("except", "From all but these countries"),
                        ],
                        default="any",
                        max_length=10,
                        verbose_name="paid play",
                    ),
                ),
                ("codes", models.JSONField(default=list)),
                (
                    "header",
                    models.CharField(
                        blank=True,
                        help_text="In which your proxy names the country, such as CF-IPCountry.",
                        max_length=60,
                    ),
                ),
                ("proxies", models.JSONField(default=list)),
                ("changed_at", models.DateTimeField(editable=False, null=True)),
            ],
            options={
                "verbose_name": "countries",
                "verbose_name_plural": "countries",
            },
        ),
        migrations.AddField(
            model_name="player",
            name="country",
            field=models.CharField(
                blank=True,
                db_default="",
                default="",
                help_text="Noted only while countries are limited.",
                max_length=2,
            ),
        ),
        migrations.AddField(
            model_name="player",
            name="terms_version",
            field=models.PositiveIntegerField(db_default=0, default=0, editable=False),
        ),
        migrations.CreateModel(
            name="LegalText",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(choices=[("terms", "Terms"), ("privacy", "Privacy")], max_length=10),
                ),
                ("version", models.PositiveIntegerField(editable=False)),
                ("text", models.TextField(help_text="In Markdown.", max_length=100000)),
                ("published_at", models.DateTimeField(editable=False)),
            ],
            options={
                "verbose_name": "terms and privacy",
                "verbose_name_plural": "terms and privacy",
                "constraints": [
                    models.UniqueConstraint(fields=("kind", "version"), name="one_text_per_version")
                ],
            },
        ),
        migrations.CreateModel(
            name="Acceptance",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("accepted_at", models.DateTimeField()),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="acceptances",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "terms",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="acceptances",
                        to="players.legaltext",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("player", "terms"), name="one_acceptance_each")
                ],
            },
        ),
    ]
