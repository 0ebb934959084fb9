"""Standings, and ranks that cost the same however many players there are.

A rank is one more than the number of higher values: the sum of the bands above, plus a count within one band.
Whoever writes holds the player's lock, and takes the leaderboard's here.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from typing import Any

from django.db.models import F, Func, IntegerField, OuterRef, QuerySet, Subquery
from django.db.models.functions import Coalesce

from core import locks, prepared
from players.models import Player
from progress.boards import Sheet
from progress.models import Band, Standing

# A value's band is its first eight bits: under 1% wide, and a single value below 256.
BAND_BITS = 8
NEIGHBOURS = 2


@dataclass(frozen=True)
class Line:
    rank: int
    player: Player
    value: int
    after_a_gap: bool


def ceiling_of(value: int) -> int:
    return value | (1 << max(0, value.bit_length() - BAND_BITS)) - 1


def put(sheet: Sheet, player_id: int, value: int, *, only_higher: bool = False) -> None:
    """Nobody is listed with nothing."""
    if old := prepared.first(_standing_of(player_id, *sheet)):
        if old.value == value or (only_higher and old.value > value):
            return
        _remove(old)
    if value > 0:
        _lock(sheet)
        band = {**sheet._asdict(), "ceiling": ceiling_of(value)}
        Standing.objects.create(**band, player_id=player_id, value=value)
        if not Band.objects.filter(**band).update(players=F("players") + 1):
            Band.objects.create(**band, players=1)


@prepared.objects()
def _standing_of(player_id: int, board: str, last_day: date) -> QuerySet[Standing]:
    return _standings(Sheet(board, last_day)).filter(player=player_id)


def withdraw(player_id: int) -> None:
    for standing in Standing.objects.filter(player=player_id):
        _remove(standing)


def forget_before(day: date) -> None:
    for board, last_day in set(Band.objects.filter(last_day__lt=day).values_list("board", "last_day")):
        _forget(Sheet(board, last_day))


@locks.atomic
def _forget(sheet: Sheet) -> None:
    _lock(sheet)
    _standings(sheet).delete()
    _bands(sheet).delete()


def _lock(sheet: Sheet) -> None:
    locks.take(locks.Level.LEADERBOARD, f"{sheet.board}:{sheet.last_day}")


def size_of(sheet: Sheet) -> int:
    return _total(_bands(sheet), "SUM", "players").get() or 0


def rank_for(sheet: Sheet, value: int) -> int:
    return 1 + sum(part.get() or 0 for part in _higher(sheet, value, ceiling_of(value)))


def lines(sheet: Sheet, *, leaders: int, viewer_id: int | None) -> list[Line]:
    """The leaders, and the viewer between their neighbours."""
    in_order = _standings(sheet).order_by("-value", "pk")
    top = list(in_order.values_list("pk", flat=True)[:leaders])
    own = _standings(sheet).filter(player=viewer_id).first() if viewer_id else None
    above = _next_to(own, in_order.reverse(), "lt", "gt", NEIGHBOURS + 1) if own else []
    near = [*above[:NEIGHBOURS], own.pk, *_next_to(own, in_order, "gt", "lt", NEIGHBOURS)] if own else []
    # The farthest one above is not shown: it tells whether any are left out.
    gap_before = above[NEIGHBOURS - 1] if len(above) > NEIGHBOURS and above[-1] not in top else None
    in_bands, in_own_band = _higher(sheet, OuterRef("value"), OuterRef("ceiling"))
    shown = Standing.objects.filter(pk__in=top + near).annotate(
        rank=1 + Coalesce(Subquery(in_bands), 0) + Subquery(in_own_band)
    )
    return [
        Line(each.rank, each.player, each.value, each.pk == gap_before)
        for each in shown.select_related("player").order_by("-value", "pk")
    ]


def among(sheet: Sheet, player_ids: Iterable[int]) -> list[Line]:
    """Ranked among these players alone."""
    shown = _standings(sheet).filter(player__in=player_ids).select_related("player").order_by("-value", "pk")
    values = [each.value for each in shown]
    return [Line(values.index(each.value) + 1, each.player, each.value, False) for each in shown]


def _next_to(own: Standing, outwards: QuerySet[Standing], by_id: str, by_value: str, most: int) -> list[int]:
    # Two queries, each of which walks the index. One with OR would read every tie.
    ids = outwards.values_list("pk", flat=True)
    tied = ids.filter(value=own.value, **{f"pk__{by_id}": own.pk})
    others = ids.filter(**{f"value__{by_value}": own.value})
    return [*tied[:most], *others[:most]][:most]


def _higher(sheet: Sheet, value: Any, ceiling: Any) -> tuple[QuerySet[Any, Any], QuerySet[Any, Any]]:
    return (
        _total(_bands(sheet).filter(ceiling__gt=ceiling), "SUM", "players"),
        _total(_standings(sheet).filter(value__gt=value, value__lte=ceiling), "COUNT", "value"),
    )


def _total(rows: QuerySet[Any], function: str, field: str) -> QuerySet[Any, Any]:
    """An aggregate that can also be a subquery."""
    return rows.values_list(Func(field, function=function, output_field=IntegerField()), flat=True)


def _standings(sheet: Sheet) -> QuerySet[Standing]:
    return Standing.objects.filter(**sheet._asdict())


def _bands(sheet: Sheet) -> QuerySet[Band]:
    return Band.objects.filter(**sheet._asdict())


def _remove(standing: Standing) -> None:
    _lock(sheet := Sheet(standing.board, standing.last_day))
    band = _bands(sheet).filter(ceiling=standing.ceiling)
    band.update(players=F("players") - 1)
    standing.delete()
