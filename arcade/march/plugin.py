from collections.abc import Sequence
from typing import Any

from django.utils.translation import gettext_lazy as _

from arcade.march import signs
from arcade.march.rules import RULES
from engine.action.game import ActionGame
from engine.action.rules import Play
from engine.rules import Move, Sign


class March(ActionGame):
    key = "march"
    title = _("Squad March")
    blurb = _("Grow your squad at the gates, and hold the bridge against the gremlin king.")
    rules = RULES

    def own_signs(self, first: Play[Any], moves: Sequence[Move]) -> list[Sign]:
        return signs.judge(first, moves)


GAME = March()
