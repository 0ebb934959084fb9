"""Bringing figures, leaderboards and milestones level with the results and prizes.

A row is marked as counted in the transaction that counts it, so the order of commits does not matter.
A new result is added. One that comes again has changed, and its player is counted from the start.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from uuid import UUID

from django.db.models import Count, F, Q, QuerySet
from django.db.models.lookups import In

from core import locks, prepared
from core.deadlines import each_alone
from engine import ratings
from engine.models import Mode, Prize, Result
from players.models import Player
from progress import boards, levels, milestones, ranking
from progress.boards import Measure, Sheet, Span
from progress.models import AssistedRun, AwaitedPrize, Played, Stats

MAX_AT_ONCE = 500


@dataclass
class Pending:
    results: list[UUID] = field(default_factory=list)
    prizes: list[int] = field(default_factory=list)


def catch_up(*, now: datetime) -> bool:
    """Return True if there may be more to count."""
    pending = _pending()
    has_more = sum(len(rows.results) + len(rows.prizes) for rows in pending.values()) >= MAX_AT_ONCE
    if guests := pending.pop(None, None):
        # Signing up clears the mark again.
        Result.objects.filter(pk__in=guests.results, player=None).update(counted=True)
    banned = Stats.objects.filter(listed=True, player__in=Player.objects.filter(is_active=False))
    pardoned = Stats.objects.filter(listed=False, player__is_active=True, player__bot=None)
    for player_id in [*banned.values_list("pk", flat=True), *pardoned.values_list("pk", flat=True)]:
        pending.setdefault(player_id, Pending())
    player_ids = [whose for whose in pending if whose is not None]
    each_alone(player_ids, lambda whose: count(whose, pending[whose], now=now))
    ranking.forget_before(boards.day_of(now))
    return has_more


def catch_up_with(player: Player, *, now: datetime) -> None:
    """For a page, so that a game which ended a moment ago is on it."""
    if rows := _pending().get(player.pk):
        count(player.pk, rows, now=now)


def _pending() -> dict[int | None, Pending]:
    found = defaultdict[int | None, Pending](Pending)
    results = Result.objects.filter(counted=False).order_by("-ended_at")
    for player_id, run_id in results.values_list("player", "pk")[:MAX_AT_ONCE]:
        found[player_id].results.append(run_id)
    prizes = Prize.objects.filter(counted=False).order_by("-won_at")
    for player_id, pk in prizes.values_list("player", "pk")[:MAX_AT_ONCE]:
        found[player_id].prizes.append(pk)
    return dict(found)


@locks.atomic
def count(player_id: int, rows: Pending, *, now: datetime, afresh: bool = False) -> None:
    locks.take_players(player_id)
    # Locked, so that a verdict cannot change a row between its reading and its mark.
    results, prizes = _lock_results(rows.results), _lock_prizes(rows.prizes)
    if results:
        Result.objects.filter(pk__in=[each.pk for each in results]).update(counted=True)
    if prizes:
        Prize.objects.filter(pk__in=[each.pk for each in prizes]).update(counted=True)
    (player,) = _players(player_id)
    if player.closed_at or player.is_guest:
        return
    is_listed = player.is_active and not hasattr(player, "bot")
    stats = prepared.first(_stats(player_id)) or Stats(listed=is_listed)
    stats.player = player
    # A round that began before midnight may meet a prize from after it.
    now = max([now, *(prize.won_at for prize in prizes)])
    modes_won = {(prize.game_key, prize.mode) for prize in prizes}
    if afresh or stats.listed != is_listed or Played.objects.filter(result__in=results).exists():
        Played.objects.filter(player=player).delete()
        ranking.withdraw(player_id)
        stats = Stats(player=player, listed=is_listed)
        # Any of these that is not marked yet comes again, and is then taken for a changed one.
        results = list(player.results.all())
        modes_won = set(player.prizes.values_list("game_key", "mode"))
    _add_results(stats, sorted(results, key=lambda result: result.ended_at), now)
    for game_key, mode in sorted(modes_won):
        _count_wins(stats, game_key, mode, now)
    _list(stats, boards.LEVEL.sheet(Span.ALL, now), stats.level.points)
    stats.save()
    milestones.grant_reached(player, stats, now=now)
    if not hasattr(player, "bot"):
        awaited = [AwaitedPrize(prize=each) for each in prizes if each.reward_id]
        AwaitedPrize.objects.bulk_create(awaited, ignore_conflicts=True)


@prepared.objects()
def _lock_results(run_ids: Sequence[UUID]) -> QuerySet[Result]:
    waiting = Result.objects.select_for_update(no_key=True, skip_locked=True).filter(counted=False)
    return waiting.filter(In(F("pk"), run_ids))


@prepared.objects()
def _lock_prizes(prize_ids: Sequence[int]) -> QuerySet[Prize]:
    waiting = Prize.objects.select_for_update(no_key=True, skip_locked=True).filter(counted=False)
    return waiting.filter(In(F("pk"), prize_ids))


@prepared.objects("bot")
def _players(player_id: int) -> QuerySet[Player]:
    return Player.objects.filter(pk=player_id)


@prepared.objects()
def _stats(player_id: int) -> QuerySet[Stats]:
    return Stats.objects.filter(player=player_id)


def _add_results(stats: Stats, results: Sequence[Result], now: datetime) -> None:
    history = Played.objects.filter(player=stats.player)
    for day in {boards.instants_of(Span.DAY, result.ended_at) for result in results}:
        stats.days += not history.filter(ended_at__range=day).exists()
    Played.objects.bulk_create(
        Played(
            result=result,
            player=stats.player,
            ended_at=result.ended_at,
            rating=result.rating if result.game_type.is_default and not result.is_free else None,
            fastest_find_ms=result.fastest_find_ms if result.ranked else None,
        )
        for result in results
    )
    for result in results:
        _add_figures(stats, result)
    for sheet, score in _best_scores(results, now).items():
        _list(stats, sheet, score, only_higher=True)
    for game_key, is_free in {(each.game_key, each.is_free) for each in results if each.rating is not None}:
        board = boards.find(boards.slug_of(game_key, "free-rating" if is_free else "rating"), Measure.RATING)
        if board and not (rating := ratings.of(stats.player, game_key, is_free=is_free)).games_to_go:
            _list(stats, board.sheet(Span.ALL, now), max(1, rating.points))


def _add_figures(stats: Stats, result: Result) -> None:
    stats.games += 1
    stats.games_with_a_find += bool(result.finds or result.score)
    stats.finds += result.finds
    if result.ranked and result.game_type.has_finds:
        stats.best_score = max(stats.best_score, result.score)
        stats.highest_level = max(stats.highest_level, result.level)
        if (fastest_ms := result.fastest_find_ms) is not None:
            stats.speed_points += levels.speed_points(fastest_ms)
            if stats.fastest_find_ms is None or fastest_ms < stats.fastest_find_ms:
                stats.fastest_find_ms = fastest_ms


def _best_scores(results: Sequence[Result], now: datetime) -> dict[Sheet, int]:
    today, best = boards.day_of(now), defaultdict[Sheet, int](int)
    for result in results:
        if result.ranked and (
            board := boards.find(boards.slug_of(result.game_key, result.mode), Measure.SCORE)
        ):
            for span in Span:
                if (sheet := board.sheet(span, result.ended_at)).last_day >= today:
                    best[sheet] = max(best[sheet], result.score)
    return best


def _count_wins(stats: Stats, game_key: str, mode: str, now: datetime) -> None:
    fair = ~Q(contest__in=AssistedRun.objects.filter(player=stats.player).values("contest"))
    slug, won = (
        boards.slug_of(game_key, mode),
        stats.player.prizes.filter(mode=mode, status=Prize.Status.WON, place=1),
    )
    counts = (won if mode == Mode.POOL else won.filter(game_key=game_key)).aggregate(
        wins=Count("pk"),
        all=Count("pk", filter=fair),
        week=Count("pk", filter=fair & Q(won_at__range=boards.instants_of(Span.WEEK, now))),
        day=Count("pk", filter=fair & Q(won_at__range=boards.instants_of(Span.DAY, now))),
    )
    stats.wins = {each: n for each, n in (stats.wins | {slug: counts["wins"]}).items() if n}
    if board := boards.find(slug, Measure.WINS):
        for span in Span:
            _list(stats, board.sheet(span, now), counts[span])


def _list(stats: Stats, sheet: Sheet, value: int, *, only_higher: bool = False) -> None:
    if stats.listed:
        ranking.put(sheet, stats.player_id, value, only_higher=only_higher)
