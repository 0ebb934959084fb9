"""Who may sit at a table, and how it starts, pauses and outlives an outage."""

import json
from uuid import uuid4

import pytest

from core.refusals import Refusal
from engine import record_format
from engine.models import Engagement, Record
from game.potato import hosting, pausing
from game.potato.models import Table
from rooms import chat, joining, starting
from tests.fairplay.test_verify import in_browser_code, in_python, is_accepted  # noqa: F401
from tests.potato.test_potato import status, stop
from tests.rooms.sockets import client_of, do, hear_until, with_sockets

HOSTING = {"tickets": "1", "queued_s": 0, "minting_s": 60}


def toasts(player):
    return client_of(player).get("/", headers={"X-Live": "1"}).text


def pause(arcade, table):
    pausing.pause(table_id=table.pk, now=arcade.now)


def resume(arcade, table):
    pausing.resume(table_id=table.pk, now=arcade.now)


def test_everyone_buys_the_hands_that_the_host_set(arcade):
    page = client_of(arcade.players[0]).post("/potato/", HOSTING | {"once": uuid4(), "hands": 3}).url
    for player in arcade.players[1:]:
        client_of(player).post(page, {"once": uuid4()})
    assert (arcade.tickets, Table.objects.get().is_ordered) == (["10", "7", "7"], True)


def test_only_a_private_table_lets_players_aim_and_only_its_link_leads_to_it(arcade, client):
    with pytest.raises(Refusal, match="only at a private table"):
        arcade.host(is_ordered=False)
    host, guest = map(client_of, arcade.players[:2])
    page = host.post("/potato/", HOSTING | {"once": uuid4(), "access": "aimed"}).url
    assert [page in each.get("/potato/").text for each in (host, guest, client)] == [True, False, False]
    guest.post(page, {"once": uuid4()})
    assert (page in guest.get("/potato/").text, Table.objects.get().is_ordered) == (True, False)


def test_at_a_public_table_a_pass_follows_the_order_whatever_it_aims_at(arcade, in_browser_code):  # noqa: F811
    table = arcade.lit_table((1, 1, 1))
    holders = [arcade.throw(table, to=0).holder for _ in range(3)]
    assert sorted(holders) == [0, 1, 2]
    stop(arcade, table)
    record = json.loads(Record.objects.get().text)
    assert (record["version"], record["is_ordered"]) == (2, True)

    aimed = record | {"moves": [record["moves"][0] | {"to": holders[1]}, *record["moves"][1:]]}
    unequal = record | {"players": [record["players"][0] | {"hands": 2}, *record["players"][1:]]}
    forged = [each | {"checksum": record_format.checksum(each)} for each in (aimed, unequal)]
    for answers in (list(map(in_python, forged)), in_browser_code(forged)):
        assert ("not_next" in answers[0], "same number of hands" in answers[1]) == (True, True)


@pytest.mark.parametrize("change", ["joins", "leaves"])
def test_any_change_of_seats_clears_ready(arcade, change):
    table = arcade.host()
    for player in range(2 if change == "joins" else 3):
        arcade.buy_hands(table, player)
    starting.get_ready(room_id=table.pk, player_bytes=None, player=arcade.players[0], now=arcade.now)
    if change == "joins":
        arcade.buy_hands(table, 2)
    else:
        joining.leave_room(room_id=table.pk, player=arcade.players[2], now=arcade.now)
    for seat in table.seats.all()[1:]:
        starting.get_ready(room_id=table.pk, player_bytes=None, player=seat.player, now=arcade.now)
    assert status(table) == "minting"


@pytest.mark.parametrize("blocker", [0, 1])
def test_a_block_keeps_each_from_the_others_table(arcade, blocker):
    chat.block(player=arcade.players[blocker], other=arcade.players[1 - blocker])
    table = arcade.host()
    with pytest.raises(Refusal, match="cannot join"):
        arcade.buy_hands(table, 1)
    arcade.buy_hands(table, 2)
    assert table.get_absolute_url() not in client_of(arcade.players[1]).get("/potato/").text


@pytest.mark.parametrize(
    ("banned", "after"), [(0, ("ended", ["10", "10", "10"])), (1, ("minting", ["8", "10", "8"]))]
)
def test_a_ban_ends_the_hosts_table_and_frees_a_guests_seat(arcade, banned, after):
    table = arcade.host(minting_s=3600)
    for player in range(3):
        arcade.buy_hands(table, player)
    arcade.players[banned].is_active = False
    arcade.players[banned].save()
    arcade.wait(1)
    assert (status(table), arcade.tickets) == after


@pytest.mark.django_db(transaction=True)
def test_the_countdown_waits_for_the_boards_at_the_start_and_is_20_seconds_after_a_pause(arcade):
    table = arcade.host()
    for player in range(2):
        arcade.buy_hands(table, player)
    arcade.wait(60, boards_connect=False)
    clients, path = [client_of(player) for player in arcade.players[:2]], f"/ws/potato/{table.pk}/"

    async def counts_down(connect, early):
        assert (await hear_until(early, lambda state: "waits_for_boards" in state))["holder"] is None
        await do(arcade.wait, 15, boards_connect=False)
        late = await connect(clients[1], path)
        for tab in (early, late):
            state = await hear_until(tab, lambda state: "waits_for_boards" not in state)
            assert (state["lands_in_ms"], state["is_paused"], "sizes" in state) == (5000, False, False)
        await late.socket.disconnect()

    async def scenario(connect):
        early = await connect(clients[0], path)
        await counts_down(connect, early)
        await do(pause, arcade, table)
        await hear_until(early, lambda state: state["is_paused"])
        await do(resume, arcade, table)
        state = await hear_until(early, lambda state: not state["is_paused"])
        assert (state["lands_in_ms"], state["holder"], "sizes" in state) == (20_000, None, False)

    with_sockets(arcade.clock, scenario)


def test_after_20_seconds_the_table_counts_down_without_the_missing_boards(arcade):
    table = arcade.host()
    for player in range(2):
        arcade.buy_hands(table, player)
    for seconds in (60, 19, 1):
        arcade.wait(seconds, boards_connect=False)
    assert Table.objects.get().game.started_at == arcade.now
    assert "Your game is starting" in toasts(arcade.players[0])


def test_a_paused_table_blocks_nothing_and_resumes_with_a_call_once_all_are_free(arcade):
    table = arcade.lit_table()
    pause(arcade, table)
    other = hosting.host(table_id=uuid4(), player=arcade.players[2], tickets=1, minting_s=60, now=arcade.now)
    arcade.buy_hands(other, 0)
    resume(arcade, table)
    arcade.wait(10)
    assert Engagement.objects.count() == 1
    assert "goes on once all are free" in toasts(arcade.players[1])
    joining.leave_room(room_id=other.pk, player=arcade.players[0], now=arcade.now)
    arcade.wait(2)
    assert all("Your Hot Potato is resuming" in toasts(player) for player in arcade.players[:2])
    with pytest.raises(Refusal, match="already in a game"):
        arcade.buy_hands(other, 0)


def test_keeping_busy_elsewhere_earns_no_refund(arcade):
    table = arcade.lit_table()
    pause(arcade, table)
    arcade.wait(1700)
    other = hosting.host(table_id=uuid4(), player=arcade.players[2], tickets=1, minting_s=900, now=arcade.now)
    arcade.buy_hands(other, 0)
    resume(arcade, table)
    arcade.wait(99)
    assert status(table) == "paused"
    arcade.wait(1)
    assert "Your Hot Potato is resuming" in toasts(arcade.players[0])
    for _ in range(5):
        arcade.wait(20)
    assert Table.objects.get(pk=table.pk).status == "finished"


def test_a_table_that_stays_paused_for_30_minutes_is_refunded(arcade):
    table = arcade.lit_table()
    pause(arcade, table)
    arcade.wait(1799)
    assert status(table) == "paused"
    arcade.wait(1)
    assert (status(table), arcade.tickets) == ("ended", ["10"] * 3)
    assert "stayed paused for too long" in toasts(arcade.players[0])
    assert is_accepted(in_python(json.loads(Record.objects.get().text)))


@pytest.mark.parametrize(("after_ms", "outcome"), [(1, "finished"), (-1, "void")])
def test_a_table_whose_last_explosion_came_before_an_outage_stands(arcade, after_ms, outcome):
    table = arcade.lit_table()
    boom_at = table.game.instant(arcade.state(table)[1].explodes_ms + after_ms)
    arcade.bank.stay_up(seconds=(boom_at - arcade.now).total_seconds())
    arcade.go_down(600)
    assert Table.objects.get().status == outcome
