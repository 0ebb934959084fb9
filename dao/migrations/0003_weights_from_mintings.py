from collections import Counter

from django.apps.registry import Apps
from django.db import migrations
from django.db.models import F


def fill(apps: Apps, schema_editor: object) -> None:
    """Until now no votes could be delegated, so an address's weight is all that it has won."""
    checkpoint, won = apps.get_model("dao", "Checkpoint"), Counter[str]()
    rows = []
    for minting in apps.get_model("dao", "Minting").objects.order_by("pk"):
        won[minting.address] += minting.units
        rows.append(checkpoint(address=minting.address, units=won[minting.address], at=minting.at))
    checkpoint.objects.bulk_create(rows, batch_size=1000)
    apps.get_model("dao", "Member").objects.update(weight_units=F("votes_units"))


class Migration(migrations.Migration):
    dependencies = [("dao", "0002_polls_delegation_and_signed_votes")]

    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]
