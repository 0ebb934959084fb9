from typing import Any

from django import template
from django.utils import timezone

from game.progress import levels, profiles
from game.runs.models import Mode
from players.visitors import player_of
from wallet import holdings
from wallet.purse import purse_of

register = template.Library()


@register.inclusion_tag("progress/own_profile.html", takes_context=True)
def own_profile(context: template.RequestContext) -> dict[str, Any]:
    """The head of the profile modal. Only here are balances shown."""
    player = player_of(context.request)
    purse = purse_of(player)
    return profiles.context(player, is_own=True, games=5, now=timezone.now()) | {
        "user": player,
        "purse": purse,
        "chain": purse.wallet and holdings.on_chain(purse.wallet.address),
    }


@register.simple_tag
def level_formula() -> dict[str, Any]:
    return {
        "game": levels.GAME_POINTS,
        "speed": levels.MOST_SPEED_POINTS,
        "step": levels.STEP,
        "wins": [(Mode(mode).label, points) for mode, points in levels.WIN_POINTS.items()],
    }


@register.filter
def level_number(points: int) -> int:
    return levels.Level(points).number
