from django.http import HttpRequest

from players.models import Player


def player_of(request: HttpRequest) -> Player:
    """For a view that requires a login."""
    assert isinstance(request.user, Player)
    return request.user
