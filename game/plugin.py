"""Find it First's own game: find the twins in two decks of pictures."""

from collections.abc import Sequence
from functools import cache, partial
from typing import Annotated, Any, Literal

from django.conf import settings
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from pydantic import Field

from engine.games import SCORE_MODES
from engine.messages import Input
from engine.models import Game, Mode, Run
from engine.rules import Loadout, Move
from game import base, powerups, results, rules
from game.cheats import detection
from game.highscore import simulation
from game.highscore.table import open_practice_pot, table
from game.models import Edition
from game.pictures import editions, stockpile, variants
from game.rules import KEY, LIVES_PER_TICKET
from game.rules.adapter import RULES, from_log
from game.rules.state import RunState
from game.screen import PictureScreen
from wallet.chain.deployment import Deployment

Slot = Annotated[int, Field(ge=0, lt=rules.DECK_SIZE)]


class Press(Input):
    type: Literal["shuffle", "boost", "hint"]


class Drop(Input):
    type: Literal["drop"]
    top: Slot
    bottom: Slot


class Pictures(base.WithPictures):
    key = KEY
    title = _("Find it First")
    blurb = _("Two decks of pictures. Find the twins before the clock runs out.")
    folder = "game"
    rules = RULES
    inputs = (Press, Drop)
    fouls = base.FOULS | {
        "no_power_up": _("You have none of those left, or this game does not allow them."),
        "already_used": _("One time boost for each try, and one hint for each deal."),
    }
    modes = (Mode.SOLO.value, Mode.HIGH_SCORE.value, *SCORE_MODES[1:])
    has_power_ups = True
    party_rank = 2
    scenarios = {"highscore": simulation.high_score}

    def get_absolute_url(self) -> str:
        return reverse("solo")

    def loadout(self, game: Game, tickets: int) -> Loadout:
        lives = 1 if game.mode == Mode.DAILY else max(1, tickets) * LIVES_PER_TICKET
        return {"lives": lives, "boosts": 0, "hints": 0}

    def equip(self, run: Run) -> None:
        powerups.reserve(run)

    def unequip(self, run: Run, final: RunState, *, is_void: bool) -> None:
        powerups.settle(run, final, is_void=is_void)

    def screen(self, game: Game) -> PictureScreen:
        return PictureScreen(game)

    def figures(self, run: Run, moves: Sequence[Move], final: RunState) -> dict[str, Any]:
        times_ms = [each.elapsed_ms or 0 for each in final.tries if each.found is not None]
        fastest_ms = min(times_ms, default=None)
        return {"ranked": not final.is_assisted, "finds": len(times_ms), "fastest_find_ms": fastest_ms}

    def looks(self, run: Run, moves: Sequence[Move]) -> list[detection.Look]:
        return detection.looks_of(run.first_state().terms, map(from_log, moves))

    def result_context(self, run: Run, final: RunState, page: str | None) -> dict[str, Any]:
        return {"tries": cache(partial(results.tries_with_pictures, run.game, final, page))}

    def comparison_context(self, finals: Sequence[RunState], page: str | None) -> dict[str, Any]:
        return {"levels": results.by_level(finals, page)}

    def watched_context(self, game: Game, state: RunState, move: Move) -> dict[str, Any]:
        return results.watched_deal(game, state.decks, move) | {"level": state.current.difficulty}

    def install(self) -> None:
        editions.install_builtin()

    def warm_up(self, deployment: Deployment) -> None:
        variants.warm_up()
        if settings.PAINT_AHEAD:
            stockpile.load_in_background(editions.staked_edition())
        table()
        if not (settings.CHAIN_URL or settings.PRODUCTION):
            open_practice_pot(deployment, now=timezone.now())

    def obstacle(self) -> str:
        return "" if Edition.objects.exists() else "no pictures"


GAME = Pictures()
