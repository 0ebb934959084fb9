from collections.abc import Sequence
from typing import Any

from django.utils.translation import gettext_lazy as _

from arcade.rocks import signs
from arcade.rocks.rules import RULES
from engine.action.game import ActionGame
from engine.action.rules import Play
from engine.rules import Move, Sign


class Rocks(ActionGame):
    key = "rocks"
    title = _("Space Rocks")
    blurb = _("Turn, thrust and shoot. Rocks split, waves grow, and the saucers shoot back.")
    rules = RULES

    def own_signs(self, first: Play[Any], moves: Sequence[Move]) -> list[Sign]:
        return signs.judge(first, moves)


GAME = Rocks()
