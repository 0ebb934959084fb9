from django.apps import AppConfig


class ArcadeConfig(AppConfig):
    name = "arcade"

    def ready(self) -> None:
        from arcade.potato import log
        from game.fairplay import flagging
        from game.models import Mode

        flagging.LOOKS_BY_MODE[Mode.POTATO] = log.looks_of
