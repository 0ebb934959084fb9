from django import template
from django.db.models import QuerySet

from game.fairplay.models import FairPlaySettings, Hold
from game.models import Game, Prize, Record
from game.stakes.payouts import LASTING_POTS

register = template.Library()


@register.simple_tag
def holds_on(page: str) -> QuerySet[Hold]:
    holds = Hold.objects.filter(page=page).exclude(status=Hold.Status.RELEASED)
    return holds.select_related("player", "prize", "payout").order_by("pk")


@register.simple_tag
def hold_hours() -> int:
    return FairPlaySettings.get().hold_hours


@register.filter
def has_record(game: Game) -> bool:
    return Record.objects.filter(game=game).exists()


@register.filter
def has_prizes(page: str) -> bool:
    return Prize.objects.filter(page=page).exclude(status=Prize.Status.VOID).exists()


@register.filter
def keeps_its_pot(mode: str) -> bool:
    return mode in LASTING_POTS
