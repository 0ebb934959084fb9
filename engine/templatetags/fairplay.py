from collections.abc import Iterable
from typing import Any

from django import template
from django.db.models import QuerySet

from core import prepared
from engine import contests
from engine.fairplay.models import FairPlaySettings, Hold
from engine.models import Game, Prize, Record
from players.models import Player

register = template.Library()


@register.simple_tag
def holds_on(contest: str, game: Game | None = None) -> Iterable[Hold]:
    """With a `game`, only those that concern a run of it."""
    if not _any_hold(contest):
        return []
    holds = Hold.objects.filter(contest=contest).exclude(status=Hold.Status.RELEASED)
    if game:
        holds = holds.filter(runs__game=game).distinct()
    return holds.select_related("player", "prize", "payout").order_by("pk")


@prepared.rows
def _any_hold(contest: str) -> QuerySet[Hold, Any]:
    return Hold.objects.filter(contest=contest).order_by().values_list("pk")[:1]


@register.simple_tag
def is_voided(player: Player, contest: str, game: Game) -> bool:
    return any(hold.is_void and hold.player_id == player.pk for hold in holds_on(contest, game))


@register.simple_tag
def hold_hours() -> int:
    return FairPlaySettings.get_solo().hold_hours


@register.filter
def has_record(game: Game) -> bool:
    return bool(_record_ids(game.pk))


@prepared.rows
def _record_ids(game_id: int) -> QuerySet[Record, Any]:
    return Record.objects.filter(game=game_id).values_list("pk")


@register.filter
def has_prizes(contest: str) -> bool:
    return Prize.objects.filter(contest=contest).exclude(status=Prize.Status.VOID).exists()


@register.filter
def keeps_its_pot(contest: str) -> bool:
    return contests.format_of(contest).keeps_its_pot
