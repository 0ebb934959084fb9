"""Which WebSockets there are, and who may open one."""

from importlib import import_module
from typing import Any
from uuid import uuid4

from channels.middleware import BaseMiddleware
from channels.routing import URLRouter
from channels.security.websocket import WebsocketDenier
from channels.sessions import CookieMiddleware
from django.conf import settings
from django.contrib.auth.models import AnonymousUser
from django.http import HttpRequest
from django.urls import path

from engine import games
from engine.lone.consumer import LoneConsumer
from engine.models import LONE_MODES
from engine.sockets.live import in_database
from fifsite.live import LiveConsumer
from players import languages, presence
from players.authentication import user_of
from players.models import Player
from players.visitors import visitor_in
from rooms.consumer import RoomConsumer, SharedConsumer, TickedConsumer


class SameOrigin(BaseMiddleware):
    """Refuse a socket opened by another site's page, which would ride on the player's cookies.

    Channels' own validator accepts any port of an allowed host, and everything once hosts are `*`.
    """

    async def __call__(self, scope: Any, receive: Any, send: Any) -> Any:
        headers = {name: value.decode("latin-1") for name, value in scope["headers"]}
        origin = headers.get(b"origin")
        host = headers.get(b"host")
        # Every browser sends an origin, so a client without one holds its own cookies.
        ours = origin is None or origin in (f"http://{host}", f"https://{host}", settings.SITE_URL)
        application: Any = self.inner if ours else WebsocketDenier.as_asgi()
        return await application(scope, receive, send)


class ReadVisitor(BaseMiddleware):
    """Channels' own go to its one database thread twice, and look at each message for a session to save."""

    async def __call__(self, scope: Any, receive: Any, send: Any) -> Any:
        request, key = HttpRequest(), scope["cookies"].get(settings.SESSION_COOKIE_NAME)
        request.session = import_module(settings.SESSION_ENGINE).SessionStore(key)
        user, visitor = await in_database(_read, request) if key else (AnonymousUser(), None)
        inner: Any = self.inner
        with presence.counting(visitor.pk if visitor else key or uuid4().hex):
            known = {"session": request.session, "user": user, "visitor": visitor}
            return await inner(scope | known, receive, send)


def _read(request: HttpRequest) -> tuple[object, Player | None]:
    user = user_of(request)
    return user, visitor_in(user, request.session)


_consumers: list[tuple[str, Any, dict[str, str]]] = [
    *((f"ws/{mode}/<uuid:run_id>/", LoneConsumer, {"mode": mode.value}) for mode in LONE_MODES),
    *(
        (f"ws/{key}/<uuid:room_id>/", TickedConsumer if each.is_ticked else SharedConsumer, {"game_key": key})
        for key, each in games.installed().items()
        if each.is_shared
    ),
    ("ws/room/<uuid:run_id>/", RoomConsumer, {}),
    ("ws/live/", LiveConsumer, {}),
    ("<path:unknown>", WebsocketDenier, {}),
    ("", WebsocketDenier, {}),
]
_routes: list[Any] = [path(route, consumer.as_asgi(), named) for route, consumer, named in _consumers]
sockets = SameOrigin(CookieMiddleware(languages.ForSockets(ReadVisitor(URLRouter(_routes)))))
