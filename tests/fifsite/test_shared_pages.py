"""What the pages of each mode share among their visitors, and the news that keeps the rest current."""

from uuid import uuid4

import pytest

from core import live, parts
from core.layer import LocalLayer
from dao import discussion
from game.highscore.entering import enter
from pools.models import Pool
from rooms import chat, joining
from rounds import days, standings
from tests.arcade.conftest import arcade  # noqa: F401
from tests.contracts.economy import KEYS
from tests.dao.conftest import dao  # noqa: F401
from tests.pools.test_pools import back
from tests.rooms.conftest import chainless_hall  # noqa: F401
from tests.rooms.sockets import client_of
from tests.tournaments.conftest import arena  # noqa: F401
from wallet.models import Bridge

BUSY = {"lobby", "events", "daily", "highscore", "pools", "dao"}


@pytest.fixture
def news_of(monkeypatch, django_capture_on_commit_callbacks):
    """Calls a function, and returns the groups that its commits have sent news to."""

    def call(change, *arguments, **named):
        groups = set()
        monkeypatch.setattr(LocalLayer, "post", lambda layer, group, message: groups.add(group))
        with django_capture_on_commit_callbacks(execute=True):
            change(*arguments, **named)
        return groups

    return call


def told(player):
    return live.player_group(player.pk)


def assert_shared(page, player, *, source=None):
    """The player's page holds just what a guest's socket gets, and their own parts hear no busy topic."""
    client, guests = client_of(player), parts.render(source or page)
    answer, own = client.get(page), client.get(page, headers={"X-Live": parts.OWN}).text
    assert parts.is_shared(source or page)
    assert f'data-page="{source or page}" data-number="{guests.number}"' in answer.text
    assert guests.parts
    assert "csrf" not in guests.html
    assert not parts.Rendering({"own": own}).topics & BUSY
    return guests.html, own


def test_high_score_and_its_boards_share_the_record(arcade):  # noqa: F811
    player = arcade.players[0]
    assert "Score to beat" in assert_shared("/highscore/", player)[0]
    run = enter(player=player, tickets=1, run_id=uuid4(), now=arcade.now)
    assert "Beat" in assert_shared(run.get_absolute_url(), player, source="/highscore/standing/")[0]


def test_a_daily_round_shares_its_leaders_and_not_the_line_of_a_viewer_below_them(arcade, monkeypatch):  # noqa: F811
    monkeypatch.setattr(standings, "SHOWN", 1)
    for player, finds in ((0, 2), (1, 1)):
        arcade.buy_plays(player)
        arcade.play(player, finds)
    shared, own = assert_shared("/daily/", arcade.players[1])
    assert ("17,100" in shared, "8,050" in shared) == (True, False)
    assert all(each in own for each in ('data-rank="2"', "Your rank", "plays left"))
    days.close_now(round_id=arcade.today.pk, now=arcade.now)
    arcade.wait()
    shared, own = assert_shared("/daily/1/", arcade.players[0])
    assert ("You won" in shared, "You won" in own) == (False, True)


def test_only_a_leader_who_is_overtaken_hears_of_it(arcade, news_of):  # noqa: F811
    for player, finds in ((0, 3), (1, 1)):
        arcade.buy_plays(player)
        arcade.play(player, finds)
    arcade.buy_plays(2)
    groups = news_of(arcade.play, 2, finds=2)
    ranks = [live.topic_group(standings.rank_topic(each.pk)) in groups for each in arcade.players]
    assert (ranks, [told(each) in groups for each in arcade.players]) == (
        [False, True, False],
        [False, False, True],
    )


def test_pools_and_the_list_of_tournaments_share_nothing_of_a_bettor_or_entrant(arena, news_of):  # noqa: F811
    arena.started(2)
    final = arena.rooms[0]
    bettor = back(arena, final, 0, 1).player
    for page, own_words in (("/pools/", "Your bets"), (Pool.objects.get().get_absolute_url(), "You backed")):
        shared, own = assert_shared(page, bettor)
        assert ("Backers: 1" in shared, "Your pick" in shared, own_words in own) == (True, False, True)
    assert ["Cup" in each for each in assert_shared("/tournaments/", arena.players[0])] == [True, True]
    assert ["Cup" in each for each in assert_shared("/tournaments/", bettor)] == [True, False]
    closes = [live.topic_group("pools") in news_of(arena.ready, final, each) for each in arena.players[:2]]
    assert closes == [False, True]


def test_hot_potato_shares_its_public_tables(arcade):  # noqa: F811
    table = arcade.host()
    arcade.buy_hands(table, 1)
    page = table.get_absolute_url()
    assert page in assert_shared("/potato/", arcade.players[2])[0]
    assert ["Leave, for free" in each for each in assert_shared(page, arcade.players[1])] == [False, True]
    arcade.wait(60)
    assert "All tables" in assert_shared(page, arcade.players[1])[0]


def test_the_daos_pages_are_shared_and_a_member_hears_of_their_own_changes(dao, news_of):  # noqa: F811
    member, reader = dao.visitor(KEYS.first, claimed=200), dao.player(KEYS.second)
    proposal = dao.row(dao.grant(description="Cake"))
    discussion.say(proposal=proposal, author=member.player, text="Yes please", now=dao.bank.clock.now)
    assert "Cake" in assert_shared("/dao/", member.player)[0]
    assert member.player.username in assert_shared("/dao/members/", member.player)[0]
    assert "Yes please" in assert_shared(proposal.get_absolute_url(), reader)[0]
    assert "Remove" in member.read(proposal.get_absolute_url())
    dao.economy.give_shares(KEYS.first, 3)
    groups = news_of(dao.follow)
    assert (told(member.player) in groups, told(reader) in groups) == (True, False)
    assert 'data-stat="shares">3' in assert_shared("/dao/shares/", member.player)[1]
    dao.economy.give_tickets(KEYS.second, 1)
    assert told(reader) in news_of(dao.bank.index)


def test_only_the_beginning_and_the_end_of_a_stop_are_news(db, news_of):
    Bridge.get_solo()
    changes = [{"paused": False}, {"paused": True}, {"paused": True}, {"breach": "Sums"}]
    changes += [{"paused": False}, {"breach": ""}, {"halted": "A fork"}, {"failures": 1}]
    stakes = [live.topic_group("stakes") in news_of(Bridge.note, **each) for each in changes]
    assert stakes == [False, True, False, False, False, True, True, False]


def test_a_private_rooms_host_and_guests_hear_of_its_seats(chainless_hall, news_of):  # noqa: F811
    hall, (host, guest, joiner) = chainless_hall, chainless_hall.players
    room = hall.open(size=4, is_private=True)
    chat.invite(room=room, player=host, name=guest.username, now=hall.clock.now)
    everyone = {told(host), told(guest), told(joiner), live.topic_group(room.topic)}
    assert news_of(hall.join, room, 2) == everyone
    assert news_of(joining.leave_room, room_id=room.pk, player=joiner, now=hall.clock.now) == everyone


def test_a_player_hears_when_their_game_begins_and_ends(arcade, news_of):  # noqa: F811
    arcade.buy_plays(0)
    assert told(arcade.players[0]) in news_of(arcade.begin_play, 0)
    assert told(arcade.players[0]) not in news_of(arcade.wait)
    assert told(arcade.players[0]) in news_of(arcade.wait, 120)
