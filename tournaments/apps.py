from django.apps import AppConfig


class TournamentsConfig(AppConfig):
    name = "tournaments"

    def ready(self) -> None:
        from game.progress import closing
        from game.stakes import conflicts
        from tournaments import lookups

        closing.UNDECIDED.append(lookups.has_open_event)
        conflicts.STAKES.append(lookups.is_subscribed)
        conflicts.RIVALS.append(lookups.share_an_event)
