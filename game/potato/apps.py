from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class PotatoConfig(AppConfig):
    name = "game.potato"
    verbose_name = "Hot Potato"

    def ready(self) -> None:
        from core import deadlines
        from engine import contests
        from engine.models import Mode
        from game.potato import pausing
        from game.potato.chain import errands, waiting
        from game.potato.chain.blueprint import HandsBlueprint
        from progress.milestones import MILESTONES, Milestone, wins_in
        from wallet.bridge.errands import sources
        from wallet.chores import LEASE_S
        from wallet.extensions import blueprints

        deadlines.register(pausing.PAUSE, pausing.step)
        deadlines.register(waiting.WORD, waiting.step, lease_s=LEASE_S)
        blueprints.register(HandsBlueprint())
        sources.insert(0, errands.urgent_call)
        sources.append(errands.next_call)
        contests.room_ended.connect(errands.on_room_ended)
        MILESTONES.append(
            Milestone(wins_in(Mode.POTATO, "heart"), 1, _("Cool hands"), _("Win a Hot Potato"), "hints-5")
        )
