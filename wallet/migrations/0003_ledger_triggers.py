from django.db import migrations

from wallet.ledger import triggers


class Migration(migrations.Migration):
    dependencies = [("wallet", "0002_ledger_and_bridge")]
    operations = [migrations.RunPython(triggers.create, triggers.drop)]
