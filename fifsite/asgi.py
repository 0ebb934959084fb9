import django
from channels.routing import ProtocolTypeRouter

django.setup(set_prefix=False)

# These need the apps that the line above loads.
from fifsite.sockets import sockets  # noqa: E402
from ops.health import Health  # noqa: E402
from ops.load import WatchingLoad  # noqa: E402
from ops.pages import Pages  # noqa: E402
from ops.static import StaticFiles  # noqa: E402

pages = Pages()
router = ProtocolTypeRouter({"http": Health(StaticFiles(pages)), "websocket": sockets})
application = WatchingLoad(router, pages.lanes.longest_wait_s)
