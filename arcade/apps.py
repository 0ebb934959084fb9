from django.apps import AppConfig


class ArcadeConfig(AppConfig):
    name = "arcade"

    def ready(self) -> None:
        from arcade.daily import rounds
        from arcade.pools import betting
        from arcade.potato import log
        from arcade.potato.models import TableMove
        from game.fairplay import flagging
        from game.models import Mode
        from game.progress import closing, exporting
        from game.stakes import conflicts

        flagging.LOOKS_BY_MODE[Mode.POTATO] = log.looks_of
        exporting.UNRELATED_ROWS[TableMove] = log.made_by
        closing.UNDECIDED.append(rounds.has_open_entry)
        conflicts.STAKES.append(betting.has_bet)
        conflicts.RIVALS.append(rounds.share_a_round)
