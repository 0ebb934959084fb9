from django.apps import AppConfig


class ArcadeConfig(AppConfig):
    name = "arcade"

    def ready(self) -> None:
        from arcade.potato import log
        from arcade.potato.models import TableMove
        from game.fairplay import flagging
        from game.models import Mode
        from game.progress import exporting

        flagging.LOOKS_BY_MODE[Mode.POTATO] = log.looks_of
        exporting.UNRELATED_ROWS[TableMove] = log.made_by
