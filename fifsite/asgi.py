from typing import Any

from channels.routing import ProtocolTypeRouter
from django.core.asgi import get_asgi_application

from ops.turns import TakingTurns

pages: Any = get_asgi_application()

from fifsite.sockets import sockets  # noqa: E402  It needs the apps that the line above loads.

application = ProtocolTypeRouter({"http": TakingTurns(pages), "websocket": sockets})
