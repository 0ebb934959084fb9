from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class PotatoConfig(AppConfig):
    name = "game.potato"
    verbose_name = "Hot Potato"

    def ready(self) -> None:
        from core import deadlines
        from engine.models import Mode
        from game.potato import pausing
        from progress.milestones import MILESTONES, Milestone, wins_in

        deadlines.register(pausing.PAUSE, pausing.step)
        MILESTONES.append(
            Milestone(wins_in(Mode.POTATO, "heart"), 1, _("Cool hands"), _("Win a Hot Potato"), "hints-5")
        )
