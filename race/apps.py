from django.apps import AppConfig


class RaceConfig(AppConfig):
    name = "race"

    def ready(self) -> None:
        from players.visitors import guest_adopted
        from race.models import adopt_choice

        guest_adopted.connect(adopt_choice)
