from importlib import import_module

from django.apps import AppConfig


class PlayersConfig(AppConfig):
    name = "players"

    def ready(self) -> None:
        import_module("players.emails")
        import_module("players.sessions")
        import_module("players.chores").register()
