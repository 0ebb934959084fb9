from decimal import Decimal

from django import template
from django.template.defaultfilters import floatformat
from django.utils.translation import gettext as _

from engine.games import GameType

register = template.Library()


@register.filter
def points(score: int, game_type: GameType) -> str:
    return floatformat(Decimal(score) / game_type.score_scale, "-2g")


@register.filter
def seconds(milliseconds: int) -> str:
    return floatformat(Decimal(milliseconds) / 1000, "2g")


@register.filter
def span(whole_seconds: int) -> str:
    if whole_seconds and not whole_seconds % 3600:
        return _("%d h") % (whole_seconds // 3600)
    if whole_seconds and not whole_seconds % 60:
        return _("%d min") % (whole_seconds // 60)
    return _("%d s") % whole_seconds
