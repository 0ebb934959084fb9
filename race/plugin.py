"""The broom race: nine wizards in real time."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Annotated, Any, Literal

from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from pydantic import Field

from engine import seeds
from engine.games import GameType
from engine.messages import Input
from engine.models import Mode, Run, Strength
from engine.rules import Move, Sign
from engine.runs import log
from players.models import Player
from players.preferences import GameKeys
from race import names
from race.collection import chores, demo, flying, owning, season, summoning
from race.models import Choice
from race.rules import RULES
from race.rules.course import LANES
from race.rules.log import LEAD_IN
from race.rules.spells import AFFINITIES
from race.rules.state import TICK_MS, Gear, Race
from race.signs import signs_of

LEVELS = {Strength.EASY.value: 1, Strength.MEDIUM.value: 2, Strength.HARD.value: 3}


class Press(Input):
    type: Literal["left", "right", "jump", "dive", "reflect", "boost", "ability"]


class Cast(Input):
    type: Literal["cast"]
    slot: Annotated[int, Field(ge=0, le=1)]
    target: Annotated[int, Field(ge=0, lt=LANES)]


class BroomRace(GameType):
    key = "race"
    title = _("Broom race")
    blurb = _("Nine wizards, one finish line. Dodge, cast spells, and send theirs back.")
    rules = RULES
    inputs = (Press, Cast)
    fouls = {
        "not_started": _("The race has not started yet."),
        "cooldown": _("That is not ready yet."),
        "blocked": _("That lane is not free."),
        "out_of_range": _("A spell needs a rival close by, in the next lane."),
        "finished": _("You have finished."),
        "not_playing": _("You are not racing."),
    }
    modes = (Mode.MULTIPLAYER.value, Mode.DUEL.value, Mode.TOURNAMENT.value, Mode.TOUR.value)
    min_duration_s = max_duration_s = 180
    max_seats, practice_bots = LANES, LANES - 1
    has_podium = has_equipment = True
    bets_in_mw = True
    leaver_wait = timedelta(minutes=5)
    keys = GameKeys(
        title,
        "adwsjkefq",
        _("Left, right, jump, dive, spell 1, spell 2, Reflect, Accelerate and your ability."),
    )
    countdown = timedelta(milliseconds=400)
    lead_in_ms = LEAD_IN * TICK_MS
    scenarios = {"collection": season.play}

    def get_absolute_url(self) -> str:
        return reverse("race")

    def fit_out(self, run: Run, player: Player) -> None:
        """Whoever has chosen nothing borrows what the seed gives."""
        seed, is_bot = bytes(run.game.seed or b""), hasattr(player, "bot")
        chosen = (
            None
            if is_bot
            else Choice.objects.filter(player=player).values_list("wizard", "spell1", "spell2").first()
        )
        wizard, spell1, spell2 = chosen or (
            seeds.draw(seed, "wizard", run.seat, len(AFFINITIES)),
            *seeds.pick(seed, f"spells:{run.seat}", 2, len(AFFINITIES)),
        )
        level = LEVELS[player.bot.strength] if is_bot else 0
        run.loadout = flying.fit_out(run, player, Gear.on_loan(wizard, spell1, spell2, level))._asdict()

    def power_of(self, player: Player) -> int:
        wizard = owning.chosen_wizard(player)
        return wizard.power if wizard else 0

    def figures(self, run: Run, moves: Sequence[Move], final: Race) -> dict[str, Any]:
        me = final.wizards[run.seat]
        details = {name: getattr(me, name) for name in ("hits", "blocks", "pickups", "crashes")}
        return {"details": details | {"time_ms": 0 if me.left else me.time_ms, "map": final.course.map}}

    def signs(self, run: Run, moves: Sequence[Move], *, ended_at: datetime) -> list[Sign]:
        return signs_of(log.read_cached(run).state, run.seat)

    def comparison_context(self, finals: Sequence[Race], page: str | None) -> dict[str, Any]:
        return {"map_name": names.MAPS[finals[0].course.map]}

    def install(self) -> None:
        chores.set_up_daily_heats()
        summoning.forget_unused_draws()

    def keep_demo_alive(self, now: datetime) -> None:
        demo.keep_alive(now)


GAME = BroomRace()
