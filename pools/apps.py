from django.apps import AppConfig
from django.db.models.signals import post_save


class PoolsConfig(AppConfig):
    name = "pools"
    verbose_name = "Spectator pools"

    def ready(self) -> None:
        from engine import contests
        from pools.format import Pools, note_start, wake_pool
        from rooms.models import Room

        contests.register(Pools())
        contests.room_ended.connect(wake_pool)
        post_save.connect(note_start, Room)
