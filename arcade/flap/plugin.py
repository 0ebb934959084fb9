from collections.abc import Sequence
from typing import Any

from django.utils.translation import gettext_lazy as _

from arcade.flap import signs
from arcade.flap.rules import RULES
from engine.action.game import ActionGame
from engine.action.rules import Play
from engine.rules import Move, Sign


class Flap(ActionGame):
    key = "flap"
    title = _("Clockwork Cat")
    blurb = _("One button keeps a steam-powered cat in the air. Mind the pipes, and catch the fish.")
    rules = RULES

    def own_signs(self, first: Play[Any], moves: Sequence[Move]) -> list[Sign]:
        return signs.judge(first, moves)


GAME = Flap()
