from typing import Any

from django import template

from people import following
from players.models import Player

register = template.Library()


@register.simple_tag
def between(viewer: Player, other: Player) -> dict[str, Any]:
    return {
        "record": following.record_between(viewer, other),
        "is_followed": viewer.follows.filter(followed=other).exists(),
        "is_blocked": viewer.blocks.filter(blocked=other).exists(),
    }
