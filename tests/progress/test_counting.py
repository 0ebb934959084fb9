import random
from collections import Counter
from datetime import timedelta

import pytest
from django.core.management import CommandError, call_command
from django.db import transaction
from django.db.models import Count, Max, Min, Q, Sum

from engine.models import Prize, Result
from players.models import Notification
from progress import boards, counting, levels
from progress.milestones import MILESTONES
from progress.models import Achievement, Band, Kit, Possession, Standing, Stats
from tests.factories import PlayerFactory
from tests.game.test_solo import at_once


def from_the_stored_games(player):
    results, ranked = player.results.all(), Q(ranked=True)
    figures = results.aggregate(
        games=Count("pk"),
        games_with_a_find=Count("pk", filter=Q(finds__gt=0)),
        best_score=Max("score", filter=ranked, default=0),
        highest_level=Max("level", filter=ranked, default=0),
        fastest=Min("fastest_find_ms", filter=ranked),
        found=Sum("finds", default=0),
    )
    return figures | {
        "fastest_find_ms": figures.pop("fastest"),
        "finds": figures.pop("found"),
        "days": len({each.ended_at.date() for each in results}),
        "speed_points": sum(
            min(20, 10_000 // each.fastest_find_ms) for each in results.filter(ranked, finds__gt=0)
        ),
        "wins": dict(Counter(player.prizes.filter(status="won").values_list("mode", flat=True))),
    }


def standings_from_the_stored_games(now):
    since = {"day": now.date(), "week": now.date() - timedelta(days=now.weekday()), "all": now.date().min}
    expected = Counter()
    for span, first_day in since.items():
        for each in Result.objects.filter(ranked=True, score__gt=0):
            if each.ended_at.date() >= first_day:
                key = f"{each.mode}.score.{span}", each.player_id
                expected[key] = max(expected[key], each.score)
        for prize in Prize.objects.filter(status="won"):
            if prize.won_at.date() >= first_day:
                expected[f"{prize.mode}.wins.{span}", prize.player_id] += 1
    return dict(expected)


@pytest.mark.postgresql
@pytest.mark.parametrize("seed", [1, 2])
def test_running_figures_equal_those_recomputed_from_the_stored_games(games, clock, seed):
    chance, players, results, prizes = random.Random(seed), PlayerFactory.create_batch(3), [], []
    for _ in range(70):
        player, finds, late = chance.choice(players), chance.randrange(4), chance.choice([0, 0, 1, 8])
        results.append(
            games.result(
                player,
                finds * chance.randrange(10**6),
                mode=chance.choice(["solo", "duel", "daily"]),
                days_ago=late,
                ranked=chance.random() < 0.8,
                finds=finds,
                level=chance.randrange(8, 99),
                fastest_find_ms=chance.randrange(300, 12_000) if finds else None,
            )
        )
        if chance.random() < 0.4:
            prizes.append(
                games.prize(
                    player,
                    chance.choice(["duel", "pool"]),
                    days_ago=late,
                    status=chance.choice(["won", "held"]),
                )
            )
        if prizes and chance.random() < 0.2:
            Result.objects.filter(pk=chance.choice(results).pk).update(
                ranked=chance.random() < 0.5, counted=False
            )
            Prize.objects.filter(pk=chance.choice(prizes).pk).update(
                status=chance.choice(["won", "void"]), counted=False
            )
        if chance.random() < 0.4:
            games.count()
        clock.move(hours=chance.randrange(6))
    games.count()

    for player in players:
        expected = from_the_stored_games(player)
        names = [name for name in expected if name not in ("fastest", "found")]
        assert Stats.objects.values(*names).get(player=player) == {name: expected[name] for name in names}
    by_mode = Standing.objects.exclude(board__startswith="level")
    assert {(each.board, each.player_id): each.value for each in by_mode} == standings_from_the_stored_games(
        clock.now
    )
    bands = Band.objects.filter(players__gt=0)
    assert {(each.board, each.ceiling): each.players for each in bands} == Counter(
        Standing.objects.values_list("board", "ceiling")
    )
    call_command("recount")


def test_recount_names_and_mends_figures_that_were_tampered_with(games, player):
    games.result(player)
    games.count()
    Stats.objects.update(finds=99)
    with pytest.raises(CommandError, match="otter"):
        call_command("recount")
    assert Stats.objects.get().finds == 1


@pytest.mark.django_db(transaction=True)
@pytest.mark.postgresql
def test_counting_in_parallel_counts_each_game_and_gives_each_milestone_once(games, clock):
    for player in PlayerFactory.create_batch(2):
        for _ in range(3):
            games.result(player)
    at_once(lambda: counting.catch_up(now=clock.now), 4)
    assert list(Stats.objects.values_list("games", "player__kit__boosts")) == [(3, 1), (3, 1)]
    assert Band.objects.get(board="solo.score.all").players == 2


def test_a_count_that_fails_leaves_its_rows_for_the_next_round(games, player, clock):
    games.result(player)
    with transaction.atomic():
        games.count()
        transaction.set_rollback(True)
    games.count()
    assert Stats.objects.get().games == 1


def test_an_idle_round_writes_nothing(games, player, django_assert_max_num_queries):
    games.result(player)
    games.count()
    with django_assert_max_num_queries(7) as captured:
        games.count()
    assert {query["sql"].split()[0] for query in captured} == {"SELECT"}


def test_a_banned_player_leaves_the_leaderboards_and_returns_when_pardoned(games, player):
    games.result(player)
    games.count()
    for is_active in (False, True):
        player.is_active = is_active
        player.save()
        games.count()
        assert Standing.objects.exists() == is_active
        assert Band.objects.get(board="solo.score.all").players == is_active


def test_days_and_weeks_are_those_of_the_sites_time_zone(settings, clock):
    settings.TIME_ZONE = "America/New_York"
    first, last = boards.instants_of(boards.Span.DAY, clock.now)
    assert (first.isoformat(), last.day) == ("2029-12-31T00:00:00-05:00", 31)
    assert [day.isoformat() for day in boards.days_of(boards.Span.WEEK, clock.now)] == [
        "2029-12-31",
        "2030-01-06",
    ]


@pytest.mark.parametrize(("points", "number", "to_go"), [(0, 1, 50), (49, 1, 1), (50, 2, 150), (800, 5, 450)])
def test_the_fif_level_follows_the_formula_of_the_help_page(points, number, to_go):
    assert (levels.Level(points).number, levels.Level(points).to_go) == (number, to_go)


def test_games_speed_and_wins_all_give_points_and_a_bet_gives_none(games, player):
    games.result(player, fastest_find_ms=2000)
    games.result(player, 0, finds=0, fastest_find_ms=None)
    games.prize(player, "tournament")
    games.prize(player, "pool")
    games.count()
    assert Stats.objects.get().level.points == 10 + 5 + 500


def test_a_milestone_gives_its_reward_and_its_news_once_even_after_a_void(games, player):
    prize = games.prize(player, "duel")
    for status in ("held", "won", "void", "won"):
        Prize.objects.filter(pk=prize.pk).update(status=status, counted=False)
        games.count()
        assert Achievement.objects.exists() == (status != "held")
    assert Kit.objects.get().hints == 2
    assert Notification.objects.get().text == "Milestone: Duellist! You get: 2 hints."


def test_every_milestone_can_be_reached_and_every_reward_arrives(games, player):
    for day in range(100):
        games.result(player, days_ago=day, finds=10, level=200, fastest_find_ms=600)
    for mode in levels.WIN_POINTS:
        for _ in range(10):
            games.prize(player, mode)
    games.count()
    assert Achievement.objects.count() == len(MILESTONES) >= 20
    rewards = [each.reward for each in MILESTONES]
    assert Possession.objects.count() == sum(each.is_cosmetic for each in rewards)
    assert Kit.objects.get().hints == sum(each.count for each in rewards if each.kind == "hints")


def test_the_milestones_page_shows_how_far_a_player_has_come(client, games, player):
    games.result(player, finds=37)
    page = client.get("/milestones/")
    assert [each.milestone.key for each in page.context["reached"]] == ["finds-5"]
    assert "37 / 100" in page.text
    client.logout()
    assert "0 / 100" in client.get("/milestones/").text
