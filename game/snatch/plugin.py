"""Snatch: everyone sees the same deal, and whoever finds its twins first takes it."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

from django.utils.translation import gettext_lazy as _

from engine.models import Game, Mode, Run
from engine.rules import Move, Sign
from game import base
from game.cheats import detection
from game.snatch.rules import GOAL, LENGTH_MS, RULES, State
from game.twins import OneTwin, TwinScreen

# A winner has ten finds, which is too few for the picture game's own check.
TOO_FAST_MS = {8: 400}


class SnatchScreen(TwinScreen):
    def next_change_ms(self, state: State, now_ms: int) -> int | None:
        return None if state.ending else state.passes_ms


class Snatch(OneTwin):
    key = "snatch"
    title = _("Snatch")
    blurb = _("Everyone sees the same cards. Find the twins first to take them. First to ten wins.")
    rules = RULES
    fouls = base.FOULS | {
        "out_of_turn": _("Too late! That deal is gone."),
        "not_playing": _("You are not playing."),
    }
    modes = (Mode.DUEL.value, Mode.MULTIPLAYER.value, Mode.TOURNAMENT.value)
    min_duration_s = max_duration_s = LENGTH_MS // 1000
    goal = GOAL
    party_rank = 4

    def screen(self, game: Game) -> SnatchScreen:
        return SnatchScreen(game)

    def signs(self, run: Run, moves: Sequence[Move], *, ended_at: datetime) -> list[Sign]:
        sign = detection.too_fast(detection.find_times_ms(self.looks(run, moves)), TOO_FAST_MS)
        return [sign] if sign else super().signs(run, moves, ended_at=ended_at)

    def figures(self, run: Run, moves: Sequence[Move], final: State) -> dict[str, Any]:
        return {"finds": final.scores[run.seat]}


GAME = Snatch()
