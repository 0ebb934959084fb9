from django.apps import AppConfig
from django.conf import settings
from django.db.models.signals import post_save


class RoomsConfig(AppConfig):
    name = "rooms"

    def ready(self) -> None:
        from core import deadlines
        from engine import contests
        from players.visitors import guest_adopted
        from rooms import bots, formats

        contests.register(formats.Queue())
        contests.register(formats.Rooms())
        deadlines.register(bots.ROOM_BOTS, bots.seat, lease_s=60)
        deadlines.register(bots.QUEUE_BOTS, bots.queue, lease_s=60)
        guest_adopted.connect(formats.adopt)
        post_save.connect(formats.wake_rooms_of_banned, settings.AUTH_USER_MODEL)
