"""Goals that a player reaches once, and what each gives."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from operator import attrgetter

from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from game.progress.catalogue import ITEMS, Item
from game.progress.models import Achievement, Stats
from game.runs.models import Mode
from players import notifications
from players.models import Notification, Player


@dataclass(frozen=True)
class Track:
    name: str
    icon: str
    figure: Callable[[Stats], int]


@dataclass(frozen=True)
class Milestone:
    track: Track
    goal: int
    name: StrOrPromise
    task: StrOrPromise
    reward_key: str

    @property
    def key(self) -> str:
        return f"{self.track.name}-{self.goal}"

    @property
    def reward(self) -> Item:
        return ITEMS[self.reward_key]


@dataclass(frozen=True)
class Progress:
    milestone: Milestone
    done: int
    reached_at: datetime | None


def _wins(mode: Mode, icon: str) -> Track:
    return Track(mode.value, icon, lambda stats: stats.wins.get(mode, 0))


def _within(limit_ms: int) -> Track:
    return Track(f"within-{limit_ms}", "bolt", lambda stats: stats.fastest_find_ms in range(limit_ms + 1))


FINDS = Track("finds", "eye", attrgetter("finds"))
GAMES = Track("games", "play", attrgetter("games_with_a_find"))
LEVEL = Track("level", "flag", attrgetter("highest_level"))
DAYS = Track("days", "clock", attrgetter("days"))
WINS = Track("wins", "trophy", attrgetter("games_won"))
FIF = Track("fif", "player", attrgetter("level.number"))
DUELS = _wins(Mode.DUEL, "trophy")

MILESTONES = [
    Milestone(FINDS, 5, _("Seeing double"), _("Find 5 twins"), "hints-2"),
    Milestone(FINDS, 100, _("Sharp eyes"), _("Find 100 twins"), "card_back-beach"),
    Milestone(FINDS, 1000, _("Hawk"), _("Find 1,000 twins"), "hints-20"),
    Milestone(GAMES, 3, _("One more go"), _("Score in 3 games"), "boosts-1"),
    Milestone(GAMES, 10, _("Regular"), _("Score in 10 games"), "frame-bronze"),
    Milestone(GAMES, 100, _("Devoted"), _("Score in 100 games"), "frame-silver"),
    Milestone(LEVEL, 20, _("Warming up"), _("Reach level 20 in a game"), "boosts-1"),
    Milestone(LEVEL, 50, _("Deep in the deck"), _("Reach level 50 in a game"), "hints-5"),
    Milestone(LEVEL, 100, _("Needle finder"), _("Reach level 100 in a game"), "card_back-elements"),
    Milestone(LEVEL, 200, _("Haystack"), _("Reach level 200 in a game"), "boosts-10"),
    Milestone(_within(1000), 1, _("Quick draw"), _("Find a twin within 1 second"), "boosts-1"),
    Milestone(_within(600), 1, _("Lightning"), _("Find a twin within 0.6 seconds"), "card_back-racing"),
    Milestone(DAYS, 2, _("Back for more"), _("Play on 2 days"), "hints-2"),
    Milestone(DAYS, 7, _("A good week"), _("Play on 7 days"), "boosts-3"),
    Milestone(DAYS, 30, _("Part of the furniture"), _("Play on 30 days"), "boosts-10"),
    Milestone(DUELS, 1, _("Duellist"), _("Win a 1 vs 1"), "hints-2"),
    Milestone(DUELS, 10, _("Gunslinger"), _("Win 10 games of 1 vs 1"), "frame-flame"),
    Milestone(
        _wins(Mode.MULTIPLAYER, "crowd"), 1, _("Crowd beater"), _("Win a multiplayer game"), "boosts-3"
    ),
    Milestone(
        _wins(Mode.HIGH_SCORE, "crown"),
        1,
        _("Record breaker"),
        _("Beat the High Score"),
        "card_back-treasure",
    ),
    Milestone(_wins(Mode.TOURNAMENT, "crown"), 1, _("Champion"), _("Win a tournament"), "frame-royal"),
    Milestone(_wins(Mode.TOUR, "crown"), 1, _("Grand tourer"), _("Win a tour"), "boosts-10"),
    Milestone(_wins(Mode.DAILY, "ticket"), 1, _("Daily bread"), _("Win a Daily Round"), "hints-5"),
    Milestone(_wins(Mode.POTATO, "heart"), 1, _("Cool hands"), _("Win a Hot Potato"), "hints-5"),
    Milestone(WINS, 50, _("Serial winner"), _("Win 50 times"), "hints-20"),
    Milestone(FIF, 5, _("Rising star"), _("Reach FIF level 5"), "boosts-3"),
    Milestone(FIF, 15, _("Legend"), _("Reach FIF level 15"), "frame-gold"),
]


def progress_of(stats: Stats) -> list[Progress]:
    reached = dict(Achievement.objects.filter(player=stats.player_id).values_list("milestone", "reached_at"))
    return [
        Progress(each, min(each.goal, int(each.track.figure(stats))), reached.get(each.key))
        for each in MILESTONES
    ]


def nearest(progress: list[Progress]) -> list[Progress]:
    ahead = [each for each in progress if each.reached_at is None]
    return sorted(ahead, key=lambda each: -each.done / each.milestone.goal)


def grant_reached(player: Player, stats: Stats, *, now: datetime) -> None:
    """The caller holds `counting.lock()`."""
    for progress in progress_of(stats):
        milestone = progress.milestone
        if progress.reached_at or progress.done < milestone.goal:
            continue
        Achievement.objects.create(player=player, milestone=milestone.key, reached_at=now)
        if hasattr(player, "bot"):
            continue
        milestone.reward.give_to(player)
        notifications.notify(
            [player],
            Notification.Kind.MILESTONE,
            key=f"milestone:{milestone.key}",
            text=gettext("Milestone: %(name)s! You get: %(reward)s.")
            % {"name": milestone.name, "reward": milestone.reward.name},
            page=reverse("milestones"),
            now=now,
        )
