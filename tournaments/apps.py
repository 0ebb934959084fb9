from django.apps import AppConfig


class TournamentsConfig(AppConfig):
    name = "tournaments"

    def ready(self) -> None:
        from game.progress import closing
        from tournaments import lookups

        closing.UNDECIDED.append(lookups.has_open_event)
