"""Who a session belongs to, read with a prepared query since every request and socket asks."""

from typing import Any

from django.conf import settings
from django.contrib import auth
from django.contrib.auth.middleware import AuthenticationMiddleware
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.crypto import constant_time_compare
from django.utils.functional import SimpleLazyObject

from core import prepared
from players.models import Player


def user_of(request: HttpRequest) -> Any:
    """Django decides every case but that of an active player whose password has not changed."""
    session = request.session
    if session.get(auth.BACKEND_SESSION_KEY) in settings.AUTHENTICATION_BACKENDS:
        for player in _active(int(session.get(auth.SESSION_KEY, 0))):
            if constant_time_compare(session.get(auth.HASH_SESSION_KEY, ""), player.get_session_auth_hash()):
                return player
    return auth.get_user(request)


@prepared.objects()
def _active(player_id: int) -> QuerySet[Player]:
    return Player.objects.filter(pk=player_id, is_active=True)


class ReadUser(AuthenticationMiddleware):
    def process_request(self, request: HttpRequest) -> None:
        super().process_request(request)
        request.user = SimpleLazyObject(lambda: user_of(request))  # type: ignore[assignment]
