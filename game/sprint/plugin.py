"""Sprint: a minute, one pair of twins in every deal, and a streak that multiplies the points."""

from collections.abc import Sequence
from typing import Any

from django.utils.translation import gettext_lazy as _

from engine.games import SCORE_MODES
from engine.models import Game, Mode, Run
from engine.rules import Move
from game.rules import one_twin
from game.screen import gallery_of
from game.sprint.rules import RULES, State
from game.twins import OneTwin


class Sprint(OneTwin):
    key = "sprint"
    title = _("Sprint")
    blurb = _("One minute, and twins in every deal. Quick finds in a row multiply your points.")
    rules = RULES
    modes = (*SCORE_MODES, Mode.PUZZLE.value)
    max_duration_s = 60
    party_rank = 3

    def figures(self, run: Run, moves: Sequence[Move], final: State) -> dict[str, Any]:
        return {
            "finds": final.deal,
            "details": {"multiplier": max((each.multiplier for each in final.finds), default=1)},
        }

    def result_context(self, run: Run, final: State, page: str | None) -> dict[str, Any]:
        return {"finds": lambda: [] if run.game.is_secret else _with_pictures(run.game, final)}


def _with_pictures(game: Game, final: State) -> list[tuple[Any, Any]]:
    order = gallery_of(game).order
    return [(find, order[one_twin.twin_of(final.seed, final.pool, n)]) for n, find in enumerate(final.finds)]


GAME = Sprint()
