"""What a game gives the site besides its rules, and the list of games. See docs/architecture.md."""

import json
from collections.abc import Callable, Mapping, Sequence
from datetime import datetime, timedelta
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, Any
from uuid import UUID

from django.conf import settings
from django.db.models import Q
from django.http import Http404
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from core import switches
from engine.messages import Input
from engine.rules import Loadout, Move, Rules, SharedRules, Sign, Terms, TickedRules

if TYPE_CHECKING:
    from engine.bots.world import World
    from engine.models import Game, Run
    from players.models import Player
    from players.preferences import GameKeys
    from wallet.chain.deployment import Deployment

# The modes that a game of scores fits with no code of its own.
SCORE_MODES = ("solo", "duel", "multiplayer", "tournament", "tour", "daily")


class Screen:
    """Turns a state into what a socket sends. Made on a database thread, and then used on the event loop."""

    def __init__(self, game: "Game") -> None:
        self.rules = game.game_type.rules

    async def prepare(self, state: Any) -> list[str]:
        """Get ready to show the state. Return the links that the browser has to load before the first."""
        return []

    def is_ready(self, state: Any, seat: int | None, now_ms: int) -> bool:
        """Return False if this seat's frame would have to wait for `prepare`."""
        return True

    def next_change_ms(self, state: Any, now_ms: int) -> int | None:
        """When to send the state again, if no move comes."""
        return self.rules.next_deadline(state)

    async def frame(
        self, state: Any, seat: int | None, clock: Callable[[], int], extra: Mapping[str, Any]
    ) -> str | bytes:
        """`extra` has the engine's own fields."""
        return json.dumps({**self.rules.view(state, seat, clock()), **extra}, ensure_ascii=False)

    def waiting_frame(self, state: Any, now_ms: int, extra: Mapping[str, Any]) -> str:
        """Before the start and during an outage's pause, when the board must stay hidden."""
        return json.dumps(extra)


class GameType:
    """A game's folder has a `plugin.py` whose `GAME` is an instance of a subclass of this."""

    key: str
    title: StrOrPromise
    blurb: StrOrPromise = ""
    rules: Rules[Any]
    inputs: tuple[type[Input], ...] = ()
    fouls: Mapping[str, StrOrPromise] = {}  # the words for each foul that its rules raise
    modes: tuple[str, ...] = SCORE_MODES
    min_duration_s, max_duration_s = 0, 1800  # of a match
    max_seats = 100
    # A room of friends begins with the game that has the highest. With 0 it is not offered there.
    party_rank = 1
    friendly_terms: Terms = {}  # what a host would choose for it elsewhere
    practice_bots = 1  # in a game against bots
    has_podium = False  # the first three of a large room share its pot. Only for a shared log
    leaver_wait: timedelta | None = None  # before someone who left a match can join another
    keys: "GameKeys | None" = None  # those that players can change in Settings
    goal = 0  # the score that wins a match at once
    countdown = timedelta(seconds=5)  # before the game's time 0, in a room
    lead_in_ms = 0  # of game time before play begins, if its rules count down themselves
    score_scale = 1  # how many units of a score make a point
    has_finds = False  # its results count for the finds, levels and best score of a profile
    has_power_ups = False
    has_equipment = False  # of the players' own, which a room allows as it would power-ups
    is_rated = True
    bets_in_mw = False  # spectator pools on its matches take MW, and not tickets
    # If not, its paid formats are off on a real chain until staff turn them on.
    resists_programs = False
    # The scenarios that it adds to `fif simulate --mode`.
    scenarios: Mapping[str, Callable[["World", int], None]] = {}

    def __str__(self) -> str:
        return str(self.title)

    @property
    def folder(self) -> str:
        """Of its templates and static files."""
        return self.key

    @property
    def part_folders(self) -> tuple[str, ...]:
        """Where its templates are looked for, in order."""
        return (self.folder,)

    @property
    def prefix(self) -> str:
        """Begins the names of its leaderboards and pots."""
        return f"{self.key}-"

    @property
    def is_shared(self) -> bool:
        return isinstance(self.rules, SharedRules)

    @property
    def shows_boards(self) -> bool:
        """Return True if spectators see more than the scores."""
        return type(self.rules).progress is not Rules.progress

    @property
    def is_ticked(self) -> bool:
        return isinstance(self.rules, TickedRules)

    @property
    def is_on(self) -> bool:
        return switches.is_on(f"game:{self.key}")

    @property
    def is_default(self) -> bool:
        return self is default()

    def get_absolute_url(self) -> str:
        return reverse("arcade_game", args=[self.key])

    def room_url(self, room_id: UUID | str) -> str:
        return reverse("room", args=[room_id])

    def has_mode(self, mode: str) -> bool:
        """Any game for one can be played against a ghost."""
        return ("solo" if mode == "ghost" else mode) in self.modes

    def room_mode(self, seats: int) -> str:
        return "duel" if seats == 2 else "multiplayer"

    # Making a game.

    def terms(self, *, is_staked: bool) -> Terms:
        return {}

    def match_terms(self, seats: int) -> Terms:
        """What a host would choose, for a match of an event."""
        return {}

    def packs(self) -> dict[str, str]:
        """The packs of pictures that a room or an event can choose: the name for each key."""
        return {}

    def pack_terms(self, pack: str) -> Terms | None:
        """What replaces `terms`, staked or not. None if the pack is withdrawn, or does not fit this game."""
        return None

    def pack_name(self, pack: str) -> str:
        """Also of one that is withdrawn."""
        return ""

    def loadout(self, game: "Game", tickets: int) -> Loadout:
        """`tickets` is the seat's stake, and 0 in a free game and in a daily round."""
        return {}

    def delay_seed(self, game: "Game", *, now: datetime) -> bool:
        """A room's seats are final. Return True if its seed must wait for a random word from elsewhere.

        The game then calls `rooms.starting.start_with_word`, or cancels the room. The room's lock is held.
        """
        return False

    def fit_out(self, run: "Run", player: "Player") -> None:
        """Add what the player has chosen to the loadout of an unsaved run in a room. The seed is fixed."""

    def power_of(self, player: "Player") -> int:
        """How strong their equipment is, from 0 to 100. Strangers are matched by it."""
        return 0

    def equip(self, run: "Run") -> None:
        """Add the player's power-ups to the loadout of an unsaved run, in a game that allows them."""

    def screen(self, game: "Game") -> Screen:
        return Screen(game)

    def complete(self, state: Any, move: Move) -> Move:
        """A player's move as it is judged and stored."""
        return move

    def outlives_outages(self, game: "Game") -> bool:
        """If True, even a long outage only pauses it."""
        return False

    # Ending a game.

    def figures(self, run: "Run", moves: Sequence[Move], final: Any) -> dict[str, Any]:
        """Fields of the run's `Result` that its standing does not give."""
        return {}

    def unequip(self, run: "Run", final: Any, *, is_void: bool) -> None:
        """Give back what `equip` took and the run did not use, or all of it after a void match."""

    def signs(self, run: "Run", moves: Sequence[Move], *, ended_at: datetime) -> list[Sign]:
        """Its signs of inhuman play. No lock is held."""
        return []

    def comparable_runs(self) -> Q:
        """Which of a player's earlier runs say something about a run of this game."""
        return Q(game__game_key=self.key)

    def record_terms(self, game: "Game") -> dict[str, Any]:
        """What a record needs, besides the seed, to begin the game again."""
        return {"game": self.key, "rules_version": self.rules.version, "terms": game.terms}

    def shared_record(self, game: "Game", moves: Sequence[Move], *, is_void: bool) -> dict[str, Any]:
        """For a shared log in a mode of its own: the record's `result`, and the fields that it adds."""
        raise NotImplementedError

    # What its templates get besides the usual context.

    def result_context(self, run: "Run", final: Any, page: str | None) -> dict[str, Any]:
        return {}

    def comparison_context(self, finals: Sequence[Any], page: str | None) -> dict[str, Any]:
        """For the result of a match, of which `finals` are shown side by side."""
        return {}

    def watched_context(self, game: "Game", state: Any, move: Move) -> dict[str, Any]:
        """For spectators: a board that every player has left behind, and the move that was made on it."""
        return {"state": state}

    def evidence_context(self, run: "Run") -> dict[str, Any]:
        """For staff who review a hold."""
        return {}

    def replay_context(self, game: "Game", moves: Sequence[Sequence[Move]]) -> dict[str, Any]:
        """For `replay.json`."""
        return {}

    # The site's life.

    def install(self) -> None:
        """Called after the migrations, by one process at a time."""

    def warm_up(self, deployment: "Deployment") -> None:
        """Called in each web process before it serves."""

    def obstacle(self) -> str:
        """Why `/healthz` should fail, if it should."""
        return ""

    def keep_demo_alive(self, now: datetime) -> None:
        """Called every few seconds under `--demo`."""


class Removed(GameType):
    """Stands for a game that has left the list, so that its results and prizes can still be listed."""

    title = _("A former game")
    modes = ()

    def __init__(self, key: str) -> None:
        self.key = key


@cache
def installed() -> dict[str, GameType]:
    plugins = (import_module(f"{package}.plugin") for package in settings.GAMES)
    return {plugin.GAME.key: plugin.GAME for plugin in plugins}


def default() -> GameType:
    """The first of the list, which a page that names no game is about."""
    return next(iter(installed().values()))


def get(key: str) -> GameType:
    return installed().get(key) or Removed(key)


def fitting(mode: str) -> list[GameType]:
    return [game_type for game_type in installed().values() if mode in game_type.modes]


def get_or_404(key: str | None, mode: str) -> GameType:
    game_type = get(key) if key else default()
    if mode not in game_type.modes:
        raise Http404
    return game_type


def default_key() -> str:
    return default().key


def choices(mode: str = "duel") -> list[tuple[str, StrOrPromise]]:
    return [(each.key, each.title) for each in fitting(mode)]


def for_friends() -> list[GameType]:
    return sorted(
        (each for each in installed().values() if each.party_rank and each.is_on),
        key=lambda each: -each.party_rank,
    )
