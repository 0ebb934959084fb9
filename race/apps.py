from django.apps import AppConfig


class RaceConfig(AppConfig):
    name = "race"
    verbose_name = "Broom race"

    def ready(self) -> None:
        from core import deadlines
        from engine import contests
        from players.visitors import guest_adopted
        from race.collection import chores, flying
        from race.collection.blueprint import Collection
        from race.models import adopt_choice
        from wallet.bridge import errands
        from wallet.extensions import blueprints

        guest_adopted.connect(adopt_choice)
        contests.room_ended.connect(flying.land)
        blueprints.register(Collection())
        errands.sources.append(chores.announce_levels)
        deadlines.register_chore("race.return_vouchers", chores.return_vouchers, every_s=10, lease_s=30)
