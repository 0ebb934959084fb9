from collections.abc import Sequence
from datetime import datetime
from typing import TYPE_CHECKING, Any, Literal

from django.utils.translation import gettext_lazy as _

from arcade.merge import signs
from arcade.merge.rules import RULES
from engine.games import GameType
from engine.messages import Input
from engine.rules import Move, Sign

if TYPE_CHECKING:
    from engine.models import Run


class Slide(Input):
    type: Literal["left", "right", "up", "down"]


class Merge(GameType):
    key = "merge"
    title = _("2048")
    blurb = _("Slide the tiles, join equal numbers, and reach 2048.")
    rules = RULES
    inputs = (Slide,)
    fouls = {"blocked": _("No tile can move that way.")}
    max_duration_s = 180

    def signs(self, run: "Run", moves: Sequence[Move], *, ended_at: datetime) -> list[Sign]:
        return signs.judge(run.first_state(), moves)

    def comparison_context(self, finals: Sequence[Any], page: str | None) -> dict[str, Any]:
        return {"finals": finals}


GAME = Merge()
