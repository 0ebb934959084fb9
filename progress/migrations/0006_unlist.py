from typing import Any

from django.db import migrations
from django.db.models import F, Q


def unlist(apps: Any, editor: Any) -> None:
    """Bots leave every leaderboard, and provisional ratings leave theirs."""
    bots = apps.get_model("engine", "Bot").objects.values("player")
    provisional = apps.get_model("engine", "Rating").objects.filter(games__lt=10).values("player")
    leaving = Q(player__in=bots) | Q(
        board="rating.rating.all", player__in=provisional.filter(game_key="pictures")
    )
    bands = apps.get_model("progress", "Band").objects
    for standing in list(apps.get_model("progress", "Standing").objects.filter(leaving)):
        band = bands.filter(board=standing.board, last_day=standing.last_day, ceiling=standing.ceiling)
        band.update(players=F("players") - 1)
        standing.delete()
    apps.get_model("progress", "Stats").objects.filter(player__in=bots).update(listed=False)


class Migration(migrations.Migration):
    dependencies = [("progress", "0005_free_play"), ("engine", "0005_free_results")]

    operations = [migrations.RunPython(unlist, migrations.RunPython.noop)]
