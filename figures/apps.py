from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in


class FiguresConfig(AppConfig):
    name = "figures"

    def ready(self) -> None:
        from core import deadlines
        from figures import chore

        deadlines.register_chore("figures.count", chore.catch_up, every_s=chore.EVERY.seconds, lease_s=60)
        user_logged_in.connect(chore.note_guest_login)
