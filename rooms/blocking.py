"""A block keeps two players out of each other's games, whichever of them made it."""

from typing import Any

from django.db.models import Q, QuerySet

from core import prepared
from rooms.models import Block


def kept_from(player_id: int | None) -> set[int]:
    """The players whom this one blocks or is blocked by."""
    if player_id is None:
        return set()
    return {pk for pair in _blocks(player_id) for pk in pair} - {player_id}


@prepared.rows
def _blocks(player_id: int) -> QuerySet[Block, Any]:
    return Block.objects.filter(Q(player=player_id) | Q(blocked=player_id)).values_list("player", "blocked")
