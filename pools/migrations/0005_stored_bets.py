from typing import Any

from django.db import migrations
from django.db.models import OuterRef, Subquery


def copy_from_stakes(apps: Any, editor: Any) -> None:
    stake = apps.get_model("wallet.Stake").objects.filter(pk=OuterRef("stake"))
    copies = {name: Subquery(stake.values(name)) for name in ("key", "address", "units")}
    apps.get_model("pools.Bet").objects.exclude(stake=None).update(**copies)


class Migration(migrations.Migration):
    dependencies = [("pools", "0004_mw")]
    operations = [migrations.RunPython(copy_from_stakes, migrations.RunPython.noop)]
