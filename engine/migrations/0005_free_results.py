from typing import Any

from django.db import migrations
from django.db.models import Count, OuterRef, Subquery
from django.db.models.functions import Coalesce


def fill(apps: Any, editor: Any) -> None:
    results = apps.get_model("engine", "Result").objects
    apps.get_model("engine", "Game").objects.filter(mode="solo").update(is_free=True)
    results.filter(mode="solo").update(is_free=True)
    rated = results.filter(player=OuterRef("player"), game_key=OuterRef("game_key"), rating__isnull=False)
    count = rated.order_by().values("player").annotate(count=Count("pk")).values("count")
    apps.get_model("engine", "Rating").objects.update(games=Coalesce(Subquery(count), 0))


class Migration(migrations.Migration):
    dependencies = [("engine", "0004_free_play")]

    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]
