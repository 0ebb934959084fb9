from django.db import migrations, models

from wallet.ledger import triggers


class Migration(migrations.Migration):
    dependencies = [("wallet", "0010_caught_up_at")]
    operations = [
        migrations.RunPython(triggers.drop),
        migrations.RemoveConstraint("account", "no_overdraft"),
        migrations.RunSQL(
            "UPDATE wallet_account SET balance = 0 WHERE kind IN ('ticket_supply', 'backing', 'token_supply')"
        ),
        migrations.AddConstraint(
            "account", models.CheckConstraint(condition=models.Q(balance__gte=0), name="no_overdraft")
        ),
        migrations.AddIndex("transfer", models.Index(fields=["transaction_hash"], name="transfers_by_hash")),
        migrations.RunPython(triggers.create),
    ]
