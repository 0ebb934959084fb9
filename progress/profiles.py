"""What a profile shows. Every query walks an index, so a long career costs no more than a short one."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.urls import reverse

from engine import games, ratings
from engine.models import MATCH_MODES, Mode, Result
from players.models import Player
from progress import boards, counting, milestones
from progress.models import Played, Stats

CHARTED = 40
WIDTH, HEIGHT = 300, 90


@dataclass(frozen=True)
class Chart:
    values: Sequence[int]

    @property
    def low(self) -> int:
        return min(self.values)

    @property
    def high(self) -> int:
        return max(self.values)

    @property
    def points(self) -> list[str]:
        step, spread = WIDTH / (len(self.values) - 1), self.high - self.low
        heights = [(self.high - value) / spread if spread else 0.5 for value in self.values]
        return [f"{index * step:.1f},{height * HEIGHT:.1f}" for index, height in enumerate(heights)]


def stats_of(player: Player, *, now: datetime) -> Stats:
    counting.catch_up_with(player, now=now)
    return Stats.objects.filter(player=player).first() or Stats(player=player)


def context(
    player: Player, *, is_own: bool, per_page: int, before: int | None = None, now: datetime
) -> dict[str, Any]:
    stats = stats_of(player, now=now)
    progress = milestones.progress_of(stats)
    history = Played.objects.filter(player=player).order_by("-ended_at", "-pk")
    rated = list(history.filter(rating__isnull=False).values_list("rating", flat=True)[:CHARTED])
    # Of the latest games alone: looking for ranked ones could mean reading a whole history of training.
    timed = [ms for ms in history.values_list("fastest_find_ms", flat=True)[: 2 * CHARTED] if ms is not None]
    if before and (last := history.filter(pk=before).first()):
        history = history.filter(ended_at__lte=last.ended_at).exclude(ended_at=last.ended_at, pk__gte=last.pk)
    page = list(history.select_related("result__run__game")[: per_page + 1])
    wins_boards = [each for each in boards.all_boards() if each.measure == boards.Measure.WINS]
    return {
        "player": player,
        "is_own": is_own,
        "stats": stats,
        "rating": ratings.of(player, games.default_key()),
        "ratings": [each for each in player.ratings.order_by("game_key", "is_free") if each.game_type.modes],
        "wins": [(each.title, stats.wins[each.slug]) for each in wins_boards if each.slug in stats.wins],
        "reached": [each for each in progress if each.reached_at],
        "next_up": milestones.nearest(progress)[:1],
        "milestone_count": len(progress),
        "rating_chart": _chart(rated),
        "reaction_chart": _chart(timed[:CHARTED]),
        "history": [(each.result, _page_of(each.result, is_own)) for each in page[:per_page]],
        "older": page[per_page - 1].pk if len(page) > per_page else None,
    }


def _chart(latest_first: Sequence[Any]) -> Chart | None:
    return Chart(latest_first[::-1]) if len(latest_first) > 1 else None


def _page_of(result: Result, is_own: bool) -> str | None:
    if result.game_key not in games.installed():
        return None
    if result.mode in MATCH_MODES:
        return result.run.game.get_absolute_url()
    return reverse("run", args=[result.pk]) if is_own and result.mode != Mode.POTATO else None
