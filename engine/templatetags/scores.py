from collections.abc import Iterable
from decimal import Decimal

from django import template
from django.template.defaultfilters import floatformat
from django.utils.translation import gettext as _

from engine.games import GameType

register = template.Library()


@register.filter
def points(score: int, game_type: GameType) -> str:
    return floatformat(score // game_type.score_scale, "g")


@register.simple_tag
def points_among(score: int, game_type: GameType, scores: Iterable[int]) -> str:
    """With hundredths only where they break a tie."""
    scale = game_type.score_scale
    is_close = any(other != score and other // scale == score // scale for other in scores)
    return floatformat(Decimal(score) / scale, "2g") if is_close else points(score, game_type)


def margin(lead: int, game_type: GameType) -> str:
    """A lead of under a point shows its hundredths."""
    return points_among(lead, game_type, [0])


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
