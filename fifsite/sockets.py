"""Who may open a WebSocket."""

from typing import Any

from channels.middleware import BaseMiddleware
from channels.security.websocket import WebsocketDenier
from django.conf import settings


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
        return await (self.inner if ours else WebsocketDenier.as_asgi())(scope, receive, send)
