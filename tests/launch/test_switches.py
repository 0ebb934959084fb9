from uuid import uuid4

import pytest
from pytest_django.asserts import assertContains, assertNotContains

from core.refusals import Refusal
from dao.actions.shares import check_for_sale
from engine import games
from game.highscore.entering import enter
from game.potato.hosting import host
from pools.models import PoolSettings
from progress import store
from progress.catalogue import ITEMS
from rooms import friendly, joining, quick
from rooms.models import Room, Seeker
from rounds import days
from tests.clock import work
from tests.launch.conftest import open_duel
from tournaments import bots

PAGE = "/admin/core/switches/"


def turn_off(staff, *keys):
    form = staff.get(PAGE).context["adminform"].form
    chosen = {name: [key for key in offered if key not in keys] for name, offered in form.keys.items()}
    assert staff.post(PAGE, chosen).status_code == 302


def ways_to_pay(arena, player):
    now = arena.clock.now
    item = next(each for each in ITEMS.values() if each.tickets)
    number = days.current("pictures", now=now).number
    return {
        "highscore": lambda: enter(player=player, tickets=1, run_id=uuid4(), now=now),
        "duel": lambda: quick.seek(player=player, game_key="pictures", tickets=1, now=now),
        "tournament": arena.create,
        "tour": lambda: arena.create(starts_s=(60, 600)),
        "daily": lambda: days.buy(
            game_key="pictures", number=number, player=player, tickets=1, once=uuid4(), now=now
        ),
        "potato": lambda: host(table_id=uuid4(), player=player, tickets=1, minting_s=60, now=now),
        "store": lambda: store.buy(player=player, item=item, once=uuid4(), now=now),
        "shares": lambda: check_for_sale(1, left=5),
    }


@pytest.mark.parametrize(
    "key", ["highscore", "duel", "tournament", "tour", "daily", "potato", "store", "shares"]
)
def test_what_is_off_is_refused_at_no_charge_until_it_is_on_again(arena, staff, member, key):
    pay = ways_to_pay(arena, member)[key]
    turn_off(staff, key)
    with pytest.raises(Refusal) as refusal:
        pay()
    assert (refusal.value.code, arena.tickets) == ("off", [20])
    turn_off(staff)
    pay()


def test_a_format_that_is_off_is_still_played_free(staff, client, member):
    turn_off(staff, "duel", "pool")
    assertContains(open_duel(client), "cannot be played for tickets", status_code=400)
    assert (open_duel(client, tickets=0).status_code, PoolSettings.get_solo().pools_are_on) == (200, False)
    assert "pool" not in staff.get(PAGE).context["adminform"].form.initial["formats"]


def test_a_game_that_is_off_leaves_the_lists_and_begins_nothing(arena, staff, client, member):
    page = games.get("rocks").get_absolute_url()
    assertContains(client.get("/arcade/"), page)
    turn_off(staff, "game:rocks")
    for listing in ("/", "/arcade/"):
        assertNotContains(client.get(listing), page)
    assertContains(client.post(page), "turned off", status_code=403)
    with pytest.raises(Refusal, match="games offered"):
        friendly.open_room(host=member, game_key="rocks", now=arena.clock.now)
    turn_off(staff, *(f"game:{key}" for key in games.installed()))
    assertContains(client.post("/friendly/", follow=True), "games offered", status_code=400)
    assert {client.get(each).status_code for each in ("/", "/arcade/", "/compete/", "/duel/", "/daily/")} == {
        200
    }


def test_an_open_room_can_still_fill_and_a_stake_in_the_queue_comes_back(arena, staff, client, member):
    now = arena.clock.now
    open_duel(client)
    quick.seek(player=arena.player(), game_key="pictures", tickets=3, now=now)
    turn_off(staff, "game:pictures")
    work(arena.clock, "queue")
    assert (Seeker.objects.exists(), arena.tickets[-1]) == (False, 20)
    joining.join_room(
        room_id=Room.objects.get(event="").pk, player=arena.players[-1], player_bytes=None, now=now
    )
    assert arena.tickets[-1] == 19


def test_an_event_under_way_is_played_out_and_paid(arena, staff):
    event = arena.started(4)
    turn_off(staff, "game:pictures", "tournament")
    arena.play_out(event)
    assert arena.prizes == [("p1", 6)]


def test_bots_stop_trying_to_join_an_event_whose_game_is_off(arena, staff):
    event, now = arena.create(tickets=0), arena.clock.now
    asking = {"event_id": event.pk, "player": event.creator, "strength": "easy", "now": now}
    bots.ask_for_bots(**asking)
    turn_off(staff, "game:pictures")
    assert bots.seat(event.pk, now) is None
    with pytest.raises(Refusal):
        bots.ask_for_bots(**asking)
