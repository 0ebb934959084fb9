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


_consumers: list[tuple[str, Any, dict[str, str]]] = [
    *((f"ws/{mode}/<uuid:run_id>/", LoneConsumer, {"mode": mode.value}) for mode in LONE_MODES),
    *(
        (f"ws/{key}/<uuid:room_id>/", SharedConsumer, {"game_key": key})
        for key, each in games.installed().items()
        if each.is_shared
    ),
    ("ws/room/<uuid:run_id>/", RoomConsumer, {}),
    ("ws/live/", LiveConsumer, {}),
    ("<path:unknown>", WebsocketDenier, {}),
    ("", WebsocketDenier, {}),
]
_routes: list[Any] = [path(route, consumer.as_asgi(), named) for route, consumer, named in _consumers]
sockets = SameOrigin(CookieMiddleware(ReadSession(AuthMiddleware(URLRouter(_routes)))))
