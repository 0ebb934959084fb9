"""What a voided win does to results and ratings.

The statistics follow the rows that are no longer counted.
"""

from datetime import datetime

from django.db.models import F

from core import locks
from engine import contests
from engine.fairplay.models import Hold
from engine.models import POINTS_PER_MU, Rating, Result


def disqualify(hold: Hold, *, now: datetime) -> None:
    """An event's bracket stays as it was played, so places move only in a game that was itself the prize."""
    played = Result.objects.filter(run__game__in=hold.runs.values("game")).exclude(player=None)
    locks.take_players(*played.values_list("player", flat=True))
    for result in Result.objects.filter(run__holds=hold).select_related("run__game").order_by("ended_at"):
        game = result.run.game
        table = Result.objects.filter(run__game=game)
        table.filter(pk=result.pk).update(ranked=False, counted=False)
        if result.place is None:
            continue
        for rated in table.exclude(rating=None):
            _unrate(rated)
        if game.contest == hold.contest:
            table.filter(place__gt=result.place).update(place=F("place") - 1, counted=False)
            table.filter(pk=result.pk).update(place=table.count())
    contests.figures_changed.send(Result, now=now)


def _unrate(result: Result) -> None:
    """Take back what the match did to a rating, also from the figures noted after later matches.

    The caller holds the player's lock.
    """
    assert result.rating is not None
    whose = {"player": result.player_id, "game_key": result.game_key, "is_free": result.is_free}
    history = Result.objects.filter(**whose).exclude(rating=None)
    before = (
        history.filter(ended_at__lt=result.ended_at)
        .order_by("ended_at")
        .values_list("rating", flat=True)
        .last()
    )
    change = result.rating - (Rating().points if before is None else before)
    history.filter(ended_at__gte=result.ended_at).update(rating=F("rating") - change, counted=False)
    Result.objects.filter(pk=result.pk).update(rating_change=0)
    Rating.objects.filter(**whose).update(mu=F("mu") - change / POINTS_PER_MU)
