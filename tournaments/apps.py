from django.apps import AppConfig


class TournamentsConfig(AppConfig):
    name = "tournaments"

    def ready(self) -> None:
        from core import deadlines
        from engine import contests
        from players.visitors import guest_adopted
        from tournaments import bots, creating, repeating
        from tournaments.events import Events, adopt

        contests.register(Events())
        guest_adopted.connect(adopt)
        deadlines.register(bots.EVENT_BOTS, bots.seat, lease_s=60)
        deadlines.register_chore("tournaments.daily_heats", creating.schedule_daily_heats, every_s=10)
        deadlines.register_chore("tournaments.repeats", repeating.repeat_due, every_s=10)
