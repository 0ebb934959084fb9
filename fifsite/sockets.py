"""Which WebSockets there are, and who may open one."""

from typing import Any

from channels.auth import AuthMiddleware
from channels.middleware import BaseMiddleware
from channels.routing import URLRouter
from channels.security.websocket import WebsocketDenier
from channels.sessions import CookieMiddleware, InstanceSessionWrapper
from django.conf import settings
from django.urls import path

from engine import games
from engine.lone.consumer import LoneConsumer
from engine.models import LONE_MODES
from fifsite.live import LiveConsumer
from rooms.consumer import RoomConsumer, SharedConsumer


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


class ReadSession(BaseMiddleware):
    """Channels' own looks at every message sent for a chance to save the session, and a socket has none."""

    async def __call__(self, scope: Any, receive: Any, send: Any) -> Any:
        wrapper = InstanceSessionWrapper(scope, send)
        await wrapper.resolve_session()
        inner: Any = self.inner
        return await inner(wrapper.scope, receive, send)


_routes: list[Any] = [
    *(path(f"ws/{mode}/<uuid:run_id>/", LoneConsumer.as_asgi(), {"mode": mode}) for mode in LONE_MODES),
    path("ws/room/<uuid:run_id>/", RoomConsumer.as_asgi()),
    path("ws/live/", LiveConsumer.as_asgi()),
    *(
        path(f"ws/{key}/<uuid:room_id>/", SharedConsumer.as_asgi(), {"game_key": key})
        for key, game_type in games.installed().items()
        if game_type.is_shared
    ),
    path("<path:unknown>", WebsocketDenier.as_asgi()),
    path("", WebsocketDenier.as_asgi()),
]
sockets = SameOrigin(CookieMiddleware(ReadSession(AuthMiddleware(URLRouter(_routes)))))
