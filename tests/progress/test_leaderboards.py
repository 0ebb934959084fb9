import random

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from engine.models import Mode, Rating
from players.models import Player
from progress import boards, ranking
from progress.models import AssistedRun, Standing
from tests.factories import PASSWORD, PlayerFactory
from tests.game.test_solo import finish, play

pytestmark = pytest.mark.django_db


def crowd(count):
    return Player.objects.bulk_create(Player(username=f"extra{random.random()}"[:20]) for _ in range(count))


def shown(client, path):
    return [(line.rank, line.player.username, line.value) for line in client.get(path).context["lines"]]


@pytest.mark.postgresql
def test_ranks_and_neighbours_equal_those_of_a_plain_sort(clock):
    chance, sheet = random.Random(8), boards.LEVEL.sheet(boards.Span.ALL, clock.now)
    players, values = crowd(40), {}
    for player in players * 2:
        # Ties, values that share a band, and some on the edges of one.
        value = chance.choice([0, 7, 255, 256, 257, 258, chance.randrange(2**20 - 20, 2**20 + 9000)])
        ranking.put(sheet, player.pk, value)
        if values.get(player) != value:
            values.pop(player, None)
            values[player] = value
    order = sorted(filter(values.get, values), key=lambda player: -values[player])
    assert ranking.size_of(sheet) == len(order)
    for place, viewer in enumerate(order):
        expected = [each for n, each in enumerate(order) if n < 3 or abs(n - place) <= 2]
        lines = ranking.lines(sheet, leaders=3, viewer_id=viewer.pk)
        assert [(line.player, line.rank) for line in lines] == [
            (each, 1 + sum(value > values[each] for value in values.values())) for each in expected
        ]
        assert [line.player for line in lines if line.after_a_gap] == (
            [order[place - 2]] if place > 5 else []
        )


def test_a_day_and_a_week_hold_their_own_games_and_start_empty(client, games, clock):
    old, monday, today = (PlayerFactory(username=name) for name in ("old", "monday", "today"))
    for who, score, days_ago in [(old, 30, 2), (monday, 20, 1), (today, 10, 0), (old, 5, 0)]:
        games.result(who, score, days_ago=days_ago)
    games.count()
    assert shown(client, "/leaderboards/solo/?span=day") == [(1, "today", 10), (2, "old", 5)]
    assert shown(client, "/leaderboards/solo/?span=week") == [
        (1, "monday", 20),
        (2, "today", 10),
        (3, "old", 5),
    ]
    clock.move(days=6)
    assert shown(client, "/leaderboards/solo/?span=week") == []
    games.count()
    assert shown(client, "/leaderboards/") == [(1, "old", 30), (2, "monday", 20), (3, "today", 10)]
    assert all(each.board.endswith(".all") for each in Standing.objects.all())


@pytest.mark.parametrize("mode", [mode for mode in Mode.values if mode not in (Mode.PUZZLE, Mode.GHOST)])
def test_every_mode_has_a_leaderboard_with_the_game_that_has_just_ended(client, games, player, mode):
    games.result(player, 1, mode=mode)
    games.prize(player, mode)
    assert shown(client, f"/leaderboards/{mode}/?span=day") == [(1, "otter", 1)]


def test_the_rating_board_follows_a_rating_down_too(client, games, player):
    for mu in (30, 20):
        Rating.objects.update_or_create(player=player, defaults={"mu": mu, "games": 10})
        games.result(player, mode="duel", rating=60 * mu)
        assert shown(client, "/leaderboards/rating/") == [(1, "otter", 60 * mu)]


def test_a_win_with_power_ups_is_on_the_profile_but_on_no_leaderboard(client, games, player):
    run = games.result(player, mode="duel", ranked=False).run
    AssistedRun.objects.create(run=run, player=player, contest="room:pictures:a", boosts=1, hints=0)
    games.prize(player, contest="room:pictures:a")
    assert shown(client, "/leaderboards/duel/") == shown(client, "/leaderboards/duel/?by=score") == []
    assert client.get("/players/otter/").context["stats"].games_won == 1


def test_a_guest_sees_their_rank_to_be_and_takes_it_at_sign_up(client, games, clock):
    games.result(PlayerFactory(), 9000_00)
    finish(play(client), clock)
    games.count()
    assert client.get("/solo/").context["guest"] == {"score": 8050_00, "rank": 2}
    client.post("/accounts/signup/", {"username": "heron", "email": "h@example.com", "password1": PASSWORD})
    assert shown(client, "/solo/")[1] == (2, "heron", 8050_00)


@pytest.mark.parametrize("path", ["/leaderboards/", "/solo/", "/players/otter/", "/accounts/profile/"])
def test_a_page_takes_as_many_queries_however_much_it_shows(client, games, player, path):
    counts = []
    client.get(path)  # The first visit installs the pictures.
    for more in (1, 12):
        for other in crowd(more):
            games.result(other, random.randrange(1, 10**7))
            games.result(player)
            games.result(player, mode="duel", rating=1500, place=1)
        games.count()
        Player.objects.update(avatar_digest="abc", frame="gold")
        player.notifications.update(is_read=True)
        with CaptureQueriesContext(connection) as captured:
            client.get(path)
        counts.append(len(captured))
    assert counts[0] == counts[1]


def test_nonsense_in_the_address_gives_the_usual_board_or_none(client):
    assert client.get("/leaderboards/rating/?span=day&by=%00").context["span"] == "all"
    assert client.get("/leaderboards/chess/").status_code == 404
