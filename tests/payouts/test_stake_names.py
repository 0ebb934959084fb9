"""The wallet's history says what each stake was for."""

from uuid import uuid4

from django.db import connection
from django.test.utils import CaptureQueriesContext

from fifsite.stake_names import with_stake_names
from progress import store
from progress.catalogue import ITEMS
from rooms import joining
from tests.payouts.conftest import person
from tournaments import subscribing
from wallet import history


def names(player):
    """Newest first."""
    return [name for _entry, name in with_stake_names(history.page(player.wallet.address).entries) if name]


def test_a_room_is_named_until_the_player_leaves_it(ground):
    host, guest = ground.arena.player(), ground.arena.player()
    room = ground.open_room([host, guest], mode="multiplayer", size=3, game_key="sprint")
    joining.leave_room(room_id=room.pk, player=guest, now=ground.clock.now)
    assert names(host) == ["Sprint · Multiplayer"]
    assert names(guest) == ["A room that you left"] * 2


def test_an_event_is_named_until_the_player_leaves_it(ground):
    player, event = ground.arena.player(), ground.arena.create(title="<b>Cup")
    ground.arena.subscribe(event, player)
    assert set(names(player)) == {"Find it First · <b>Cup"}
    assert "Find it First · &lt;b&gt;Cup" in ground.visit(player, "/wallet/history/")
    subscribing.withdraw(event_id=event.pk, player=player, now=ground.clock.now)
    assert set(names(player)) == {"An event that you left"}


def test_a_bet_names_its_match(ground):
    ground.arena.started(2)
    bet = ground.bet(ground.arena.rooms[0], "p1", 1)
    assert names(bet.player) == ["A bet on Cup · Final"]


def test_a_daily_round_high_score_and_the_store_are_named(ground):
    [player] = ground.daily([person()]).players
    ground.high_score(player, person(8))
    store.buy(player=player, item=ITEMS["hints-5"], once=uuid4(), now=ground.clock.now)
    assert names(player) == ["Store · 5 hints", "High Score", "Find it First · Daily Round"]


def test_more_stakes_take_no_more_queries(ground):
    player = ground.arena.player(50)

    def queries_after_more_stakes():
        ground.arena.subscribe(ground.arena.create(), player)
        ground.open_room([player])
        ground.wait(62)
        with CaptureQueriesContext(connection) as captured:
            names(player)
        return len(captured)

    assert queries_after_more_stakes() == queries_after_more_stakes()
