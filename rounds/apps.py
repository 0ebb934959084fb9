from django.apps import AppConfig


class RoundsConfig(AppConfig):
    name = "rounds"
    verbose_name = "Daily rounds"

    def ready(self) -> None:
        from engine import contests
        from rounds.format import Rounds
        from rounds.plays import Plays

        contests.register(Plays())
        contests.register(Rounds())
