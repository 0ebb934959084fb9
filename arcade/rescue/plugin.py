from collections.abc import Sequence
from datetime import datetime
from typing import TYPE_CHECKING, Any, Literal

from django.utils.translation import gettext_lazy as _

from arcade.rescue import signs
from arcade.rescue.rules import RULES
from arcade.rescue.sketch import sketch
from engine.games import GameType
from engine.messages import Input, Whole
from engine.rules import Move, Sign

if TYPE_CHECKING:
    from engine.models import Game, Run


class Pull(Input):
    type: Literal["pull"]
    pin: Whole


class Rescue(GameType):
    key = "rescue"
    title = _("Pin Rescue")
    blurb = _("Pull the pins in the right order, so that the hero gets the gold and not the lava.")
    rules = RULES
    inputs = (Pull,)
    fouls = {"no_pin": _("There is no such pin."), "too_soon": _("Wait for the next tower.")}
    max_duration_s = 180

    def signs(self, run: "Run", moves: Sequence[Move], *, ended_at: datetime) -> list[Sign]:
        return signs.judge(run.first_state(), moves)

    def watched_context(self, game: "Game", state: Any, move: Move) -> dict[str, Any]:
        return {"level": state.level, "sketch": sketch(state.tower, move.args.get("pin"))}


GAME = Rescue()
