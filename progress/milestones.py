"""Goals that a player reaches once, and what each gives."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from operator import attrgetter

from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from engine.models import Mode
from players import notifications
from players.models import Notification, Player
from progress.catalogue import ITEMS, Item
from progress.models import Achievement, Stats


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


def wins_in(mode: Mode, icon: str) -> Track:
    return Track(mode.value, icon, lambda stats: stats.wins_in(mode))


GAMES = Track("games", "play", attrgetter("games_with_a_find"))
DAYS = Track("days", "clock", attrgetter("days"))
WINS = Track("wins", "trophy", attrgetter("games_won"))
FIF = Track("fif", "player", attrgetter("level.number"))
DUELS = wins_in(Mode.DUEL, "trophy")

# A game adds its own when its app is ready.
MILESTONES = [
    Milestone(GAMES, 3, _("One more go"), _("Score in 3 games"), "boosts-1"),
    Milestone(GAMES, 10, _("Regular"), _("Score in 10 games"), "frame-bronze"),
    Milestone(GAMES, 100, _("Devoted"), _("Score in 100 games"), "frame-silver"),
    Milestone(DAYS, 2, _("Back for more"), _("Play on 2 days"), "hints-2"),
    Milestone(DAYS, 7, _("A good week"), _("Play on 7 days"), "boosts-3"),
    Milestone(DAYS, 30, _("Part of the furniture"), _("Play on 30 days"), "boosts-10"),
    Milestone(DUELS, 1, _("Duellist"), _("Win a 1 vs 1"), "hints-2"),
    Milestone(DUELS, 10, _("Gunslinger"), _("Win 10 games of 1 vs 1"), "frame-flame"),
    Milestone(
        wins_in(Mode.MULTIPLAYER, "crowd"), 1, _("Crowd beater"), _("Win a multiplayer game"), "boosts-3"
    ),
    Milestone(wins_in(Mode.TOURNAMENT, "crown"), 1, _("Champion"), _("Win a tournament"), "frame-royal"),
    Milestone(wins_in(Mode.TOUR, "crown"), 1, _("Grand tourer"), _("Win a tour"), "boosts-10"),
    Milestone(wins_in(Mode.DAILY, "ticket"), 1, _("Daily bread"), _("Win a Daily Round"), "hints-5"),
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
    """The caller holds the player's lock."""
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
            text=partial(_news_of, milestone),
            page=reverse("milestones"),
            now=now,
        )


def _news_of(milestone: Milestone) -> str:
    names = {"name": milestone.name, "reward": milestone.reward.name}
    return gettext("Milestone: %(name)s! You get: %(reward)s.") % names
