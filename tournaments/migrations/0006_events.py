import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0005_free_play"),
        ("wallet", "0015_extensions_and_mw"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Banner",
            fields=[
                ("digest", models.CharField(max_length=32, primary_key=True, serialize=False)),
                ("image", models.BinaryField()),
            ],
        ),
        migrations.AddField(
            model_name="event",
            name="arena_s",
            field=models.PositiveIntegerField(
                default=0, help_text="For how long an arena pairs its players."
            ),
        ),
        migrations.AddField(
            model_name="event",
            name="description",
            field=models.TextField(blank=True),
        ),
        migrations.AddField(
            model_name="event",
            name="edition",
            field=models.PositiveIntegerField(default=0, help_text="Days, weeks or months since edition 0."),
        ),
        migrations.AddField(
            model_name="event",
            name="entry_key",
            field=models.CharField(blank=True, help_text="Only a private event has one.", max_length=32),
        ),
        migrations.AddField(
            model_name="event",
            name="following",
            field=models.OneToOneField(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="previous",
                to="tournaments.event",
            ),
        ),
        migrations.AddField(
            model_name="event",
            name="local_starts",
            field=models.JSONField(default=list, help_text="Those of edition 0, by the clocks of its zone."),
        ),
        migrations.AddField(
            model_name="event",
            name="max_rating",
            field=models.PositiveSmallIntegerField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="event",
            name="min_rating",
            field=models.PositiveSmallIntegerField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="event",
            name="repeat_at",
            field=models.DateTimeField(
                blank=True, db_index=True, help_text="When the next is made.", null=True
            ),
        ),
        migrations.AddField(
            model_name="event",
            name="repeats",
            field=models.CharField(
                blank=True,
                choices=[("daily", "Every day"), ("weekly", "Every week"), ("monthly", "Every month")],
                max_length=10,
            ),
        ),
        migrations.AddField(
            model_name="event",
            name="revision",
            field=models.PositiveIntegerField(default=0, help_text="How often it was edited."),
        ),
        migrations.AddField(
            model_name="event",
            name="rounds",
            field=models.PositiveSmallIntegerField(default=0, help_text="Of a Swiss."),
        ),
        migrations.AddField(
            model_name="event",
            name="shares",
            field=models.JSONField(
                default=list, help_text="Of the prizes, in percent, if not the format's own."
            ),
        ),
        migrations.AddField(
            model_name="event",
            name="zone",
            field=models.CharField(blank=True, help_text="In which its starts were typed.", max_length=64),
        ),
        migrations.AddField(
            model_name="subscription",
            name="is_paused",
            field=models.BooleanField(default=False, help_text="Left out of a Swiss's or an arena's draws."),
        ),
        migrations.AddField(
            model_name="tournament",
            name="pairs_until",
            field=models.DateTimeField(blank=True, help_text="Only an arena has it.", null=True),
        ),
        migrations.AddField(
            model_name="tournament",
            name="passed_over",
            field=models.JSONField(default=list, help_text="The seeds that could not win when it was paid."),
        ),
        migrations.AlterField(
            model_name="event",
            name="format",
            field=models.CharField(
                choices=[
                    ("knockout", "Knockout"),
                    ("groups", "Groups, then knockout"),
                    ("heats", "Heats"),
                    ("double", "Double elimination"),
                    ("swiss", "Swiss"),
                    ("arena", "Arena"),
                ],
                default="knockout",
                max_length=10,
            ),
        ),
        migrations.AddField(
            model_name="event",
            name="banner",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="events",
                to="tournaments.banner",
            ),
        ),
        migrations.CreateModel(
            name="Gift",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "event",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="gifts",
                        to="tournaments.event",
                    ),
                ),
                (
                    "stake",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="wallet.stake"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Draw",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("round", models.PositiveSmallIntegerField()),
                ("field", models.PositiveSmallIntegerField(help_text="How many had joined.")),
                (
                    "free",
                    models.JSONField(
                        help_text="Their seeds, without the disqualified, the paused and those in a match."
                    ),
                ),
                (
                    "playing",
                    models.PositiveSmallIntegerField(default=0, help_text="Matches that were going on."),
                ),
                ("drawn_at", models.DateTimeField()),
                (
                    "tournament",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="draws",
                        to="tournaments.tournament",
                    ),
                ),
            ],
            options={
                "ordering": ["round"],
                "constraints": [
                    models.UniqueConstraint(fields=("tournament", "round"), name="one_draw_per_round")
                ],
            },
        ),
        migrations.CreateModel(
            name="Reminder",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("asked_at", models.DateTimeField()),
                ("is_sent", models.BooleanField(default=False)),
                (
                    "event",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="reminders",
                        to="tournaments.event",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="reminders",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("event", "player"), name="one_reminder_each")
                ],
            },
        ),
    ]
