"""A block keeps two players out of each other's games, whichever of them made it."""

from django.db.models import Q

from rooms.models import Block


def kept_from(player_id: int | None) -> set[int]:
    """The players whom this one blocks or is blocked by."""
    if player_id is None:
        return set()
    pairs = Block.objects.filter(Q(player=player_id) | Q(blocked=player_id)).values_list("player", "blocked")
    return {pk for pair in pairs for pk in pair} - {player_id}
