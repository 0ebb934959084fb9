from django.apps import AppConfig


class PoolsConfig(AppConfig):
    name = "pools"
    verbose_name = "Spectator pools"

    def ready(self) -> None:
        from engine import contests
        from pools.format import Pools, wake_pool

        contests.register(Pools())
        contests.room_ended.connect(wake_pool)
