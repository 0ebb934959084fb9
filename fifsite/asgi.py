from django.core.asgi import get_asgi_application

django_application = get_asgi_application()

# These need the apps that the line above loads.
from channels.auth import AuthMiddlewareStack  # noqa: E402
from channels.routing import ProtocolTypeRouter, URLRouter  # noqa: E402
from channels.security.websocket import WebsocketDenier  # noqa: E402
from django.urls import re_path  # noqa: E402

from fifsite.sockets import SameOrigin  # noqa: E402
from game.urls import socket_patterns  # noqa: E402

sockets = URLRouter([*socket_patterns, re_path("", WebsocketDenier.as_asgi())])
application = ProtocolTypeRouter(
    {"http": django_application, "websocket": SameOrigin(AuthMiddlewareStack(sockets))}
)
