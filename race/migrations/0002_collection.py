import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("engine", "0006_leases"),
        ("race", "0001_choices"),
    ]

    operations = [
        migrations.CreateModel(
            name="Depositor",
            fields=[
                ("address", models.CharField(max_length=42, primary_key=True, serialize=False)),
                ("booked_units", models.PositiveBigIntegerField(default=0, help_text="All its deposits.")),
                (
                    "owed_units",
                    models.PositiveBigIntegerField(
                        default=0, help_text="What the books did not cover. The next deposit pays it."
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Setup",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Wizard",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "key",
                    models.CharField(
                        help_text="Its minter, and their count of wizards.", max_length=50, unique=True
                    ),
                ),
                (
                    "token_id",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        help_text="Empty if a reorganisation has undone its minting.",
                        null=True,
                        unique=True,
                    ),
                ),
                ("kind", models.PositiveSmallIntegerField()),
                ("look", models.PositiveBigIntegerField()),
                ("owner", models.CharField(blank=True, db_index=True, max_length=42)),
                ("xp", models.PositiveIntegerField(default=0)),
                (
                    "price_units",
                    models.PositiveBigIntegerField(default=0, help_text="In tokens, while it is for sale."),
                ),
                ("offer_number", models.PositiveBigIntegerField(default=0)),
                (
                    "is_unannounced",
                    models.BooleanField(default=True, help_text="Marketplaces are to read it again."),
                ),
            ],
        ),
        migrations.AddField(
            model_name="choice",
            name="prefers_loan",
            field=models.BooleanField(default=False, help_text="Although they have a wizard."),
        ),
        migrations.CreateModel(
            name="Draw",
            fields=[
                ("id", models.UUIDField(primary_key=True, serialize=False)),
                ("address", models.CharField(max_length=42)),
                ("secret", models.BinaryField()),
                (
                    "record",
                    models.OneToOneField(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="engine.record",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Item",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("is_spell", models.BooleanField()),
                ("kind", models.PositiveSmallIntegerField()),
                ("affinity", models.PositiveSmallIntegerField()),
                ("strength", models.PositiveSmallIntegerField()),
                ("level", models.PositiveSmallIntegerField()),
                ("look", models.PositiveBigIntegerField()),
                ("owner", models.CharField(db_index=True, max_length=42)),
                (
                    "place",
                    models.CharField(
                        choices=[
                            ("site", "On the site"),
                            ("leaving", "Being minted"),
                            ("chain", "Minted"),
                            ("burnt", "Burnt"),
                        ],
                        default="site",
                        max_length=10,
                    ),
                ),
                ("slot", models.PositiveSmallIntegerField(blank=True, null=True)),
                (
                    "price_units",
                    models.PositiveBigIntegerField(default=0, help_text="In MW, while it is on the market."),
                ),
                (
                    "draw",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="items",
                        to="race.draw",
                    ),
                ),
                (
                    "wizard",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="items",
                        to="race.wizard",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Voucher",
            fields=[
                ("id", models.PositiveBigIntegerField(primary_key=True, serialize=False)),
                ("address", models.CharField(db_index=True, max_length=42)),
                ("units", models.PositiveBigIntegerField(default=0)),
                ("deadline", models.DateTimeField()),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("open", "Open"),
                            ("used", "Used"),
                            ("handed_back", "Handed Back"),
                            ("lapsed", "Lapsed"),
                        ],
                        default="open",
                        max_length=12,
                    ),
                ),
                ("created_at", models.DateTimeField()),
                (
                    "item",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="vouchers",
                        to="race.item",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Flight",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("seat", models.PositiveSmallIntegerField()),
                ("address", models.CharField(max_length=42)),
                ("event", models.CharField(blank=True, db_index=True, max_length=100)),
                (
                    "status",
                    models.CharField(
                        choices=[("racing", "Racing"), ("done", "Done"), ("held", "Held"), ("void", "Void")],
                        default="racing",
                        max_length=10,
                    ),
                ),
                ("xp", models.PositiveIntegerField(default=0)),
                (
                    "units",
                    models.PositiveBigIntegerField(default=0, help_text="What counts towards the daily cap."),
                ),
                (
                    "final_units",
                    models.PositiveBigIntegerField(default=0, help_text="Its share of a tournament's prize."),
                ),
                ("is_capped", models.BooleanField(default=False)),
                ("reasons", models.TextField(blank=True, help_text="Why it was held.")),
                ("ended_at", models.DateTimeField(blank=True, null=True)),
                (
                    "game",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="engine.game",
                    ),
                ),
                ("items", models.ManyToManyField(related_name="flights", to="race.item")),
                (
                    "wizard",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="flights", to="race.wizard"
                    ),
                ),
            ],
            options={
                "verbose_name": "MW prize",
            },
        ),
        migrations.AddField(
            model_name="choice",
            name="own",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="race.wizard",
            ),
        ),
        migrations.AddConstraint(
            model_name="draw",
            constraint=models.UniqueConstraint(
                condition=models.Q(("record", None)), fields=("address",), name="one_next_draw"
            ),
        ),
        migrations.AddIndex(
            model_name="voucher",
            index=models.Index(
                condition=models.Q(("status", "open")), fields=["deadline"], name="open_vouchers"
            ),
        ),
        migrations.AddConstraint(
            model_name="voucher",
            constraint=models.UniqueConstraint(
                condition=models.Q(("status__in", ["open", "used"])),
                fields=("item",),
                name="one_token_per_item",
            ),
        ),
        migrations.AddIndex(
            model_name="item",
            index=models.Index(
                condition=models.Q(("price_units__gt", 0)), fields=["price_units"], name="listed_items"
            ),
        ),
        migrations.AddConstraint(
            model_name="item",
            constraint=models.UniqueConstraint(fields=("wizard", "slot"), name="one_item_per_slot"),
        ),
        migrations.AddConstraint(
            model_name="item",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("price_units", 0), models.Q(("place", "site"), ("wizard", None)), _connector="OR"
                ),
                name="listed_item_is_free",
            ),
        ),
        migrations.AddIndex(
            model_name="flight",
            index=models.Index(fields=["address", "ended_at"], name="flights_of_address"),
        ),
        migrations.AddConstraint(
            model_name="flight",
            constraint=models.UniqueConstraint(fields=("game", "seat"), name="one_flight_per_seat"),
        ),
        migrations.AddConstraint(
            model_name="flight",
            constraint=models.UniqueConstraint(
                condition=models.Q(("status", "racing")), fields=("wizard",), name="one_race_at_a_time"
            ),
        ),
    ]
