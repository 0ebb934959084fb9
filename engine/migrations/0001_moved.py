from django.db import migrations

from core.moving import MoveModels


class Migration(migrations.Migration):
    dependencies = [
        ("contenttypes", "0002_remove_content_type_name"),
        ("game", "0006_table_defaults"),
        ("arcade", "0007_pools_default"),
        ("fairplay", "0003_remove_succession"),
        ("fifsite", "0002_payouts"),
        ("progress", "0002_figures_store_and_feedback"),
        ("rooms", "0003_unpaid_seats"),
        ("tournaments", "0002_payouts_and_outages"),
    ]
    operations = [
        MoveModels(
            "game",
            [
                "Game",
                "Run",
                "LoggedMove",
                "Result",
                "Engagement",
                "Payout",
                "Entrant",
                "Prize",
                "Bot",
                "Heartbeat",
                "Outage",
            ],
        ),
        migrations.RenameField("engagement", "page", "contest"),
        migrations.RenameField("payout", "page", "contest"),
        migrations.RenameField("prize", "page", "contest"),
    ]
