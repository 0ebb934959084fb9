"""What an action game gives the site. Its `plugin.py` subclasses `ActionGame`."""

from collections.abc import Sequence
from datetime import datetime
from typing import TYPE_CHECKING, Annotated, Any, Literal

from django.utils.translation import gettext_lazy as _
from pydantic import Field

from engine.action.rules import CHUNK_TICKS, ActionRules, Play, changes_of
from engine.action.signs import slow_motion
from engine.games import GameType
from engine.messages import Input
from engine.rules import Move, Sign, Terms

if TYPE_CHECKING:
    from engine.models import Run

FREE_PAUSES = 3


class Chunk(Input):
    type: Literal["inputs"]
    controls: list[Annotated[int, Field(ge=0, le=255)]] = Field(
        min_length=CHUNK_TICKS, max_length=CHUNK_TICKS
    )

    @property
    def args(self) -> dict[str, int]:
        return changes_of(self.controls)


class Pausing(Input):
    type: Literal["pause", "resume"]


class ActionGame(GameType):
    rules: ActionRules[Any]
    inputs = (Chunk, Pausing)
    fouls = {
        "early": _("Those inputs came before their time, so they were not played."),
        "out_of_turn": _("Those inputs came too late, twice or out of order, so they were not played."),
        "unknown_move": _("This game has no such control."),
        "paused": _("The game is paused."),
        "no_pause": _("Only a free game for one can be paused, and only three times."),
    }
    max_duration_s = 180

    @property
    def part_folders(self) -> tuple[str, ...]:
        return (self.folder, "engine/action")

    def terms(self, *, is_staked: bool) -> Terms:
        return {} if is_staked else {"pauses": FREE_PAUSES}

    def signs(self, run: "Run", moves: Sequence[Move], *, ended_at: datetime) -> list[Sign]:
        return slow_motion(moves) + self.own_signs(run.first_state(), moves)

    def own_signs(self, first: Play[Any], moves: Sequence[Move]) -> list[Sign]:
        return []
