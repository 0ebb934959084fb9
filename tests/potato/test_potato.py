import json
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from threading import Barrier
from uuid import uuid4

import pytest
from django.db import connection
from django.template.loader import render_to_string

from core.refusals import Refusal
from engine.fairplay.models import Hold
from engine.models import Engagement, Prize
from engine.review import deciding
from engine.rules import IllegalMove
from engine.runs import log
from game.potato.models import Table
from progress import exporting
from rooms import closing, joining, refereeing, starting
from rooms.models import Stop
from tests.arcade.moves import drop
from wallet.amounts import UNIT


def status(table):
    return Table.objects.get(pk=table.pk).phase


def stop(arcade, table):
    closing.close_if_over(room_id=table.pk, now=arcade.now, abort=Stop.STAFF)


@pytest.mark.postgresql
def test_a_table_goes_through_its_states_and_the_last_player_takes_the_pot(arcade, arena):
    table = arcade.host(queued_s=60)
    seen = [status(table)]
    with pytest.raises(Refusal, match="not on sale yet"):
        arcade.buy_hands(table, 0)
    arcade.wait(60)
    seen.append(status(table))
    for player in range(3):
        arcade.buy_hands(table, player)
    arcade.wait(60)
    table = Table.objects.get()
    for _ in range(2):
        seen.append(status(table))
        arcade.burn(table)
        assert Engagement.objects.count() == (0 if table.is_over else 2)
    assert [*seen, status(table)] == ["queued", "minting", "playing", "final", "ended"]
    (survivor,) = {0, 1, 2} - set(arcade.state(table)[1].out)
    assert (arena.prizes, arcade.tickets) == ([(f"p{survivor + 1}", 6)], ["8"] * 3)
    arena.assert_all_accounted_for()


def test_with_one_player_at_the_deadline_everything_goes_back(arcade):
    table = arcade.host(hands=3)
    arcade.buy_hands(table, 1)
    assert arcade.tickets[1] == "4"
    arcade.wait(60)
    assert (Table.objects.get().reason, arcade.tickets, Engagement.objects.count()) == (
        "unfilled",
        ["10"] * 3,
        0,
    )


def test_bad_purchases_are_refused_and_a_double_click_charges_once(arcade, client):
    table, form = arcade.host(hands=2), {"hands": 2, "once": uuid4()}
    client.force_login(arcade.players[1])
    assert "at this table has 2" in client.post(table.get_absolute_url(), form | {"hands": 4}).text
    assert "at this table has 2" in client.post(table.get_absolute_url(), form | {"hands": 3}).text
    assert [client.post(table.get_absolute_url(), form).status_code for _ in range(2)] == [302, 302]
    arcade.buy_hands(table, 0)
    arcade.bank.stay_up(seconds=60)
    client.force_login(arcade.players[2])
    for cause in ("That room has closed", "already started"):
        late = client.post(table.get_absolute_url(), form)
        assert (late.status_code, cause in late.text) == (400, True)
        arcade.wait()
    assert arcade.tickets == ["6", "6", "10"]


def test_leaving_is_free_and_the_game_starts_early_only_if_all_are_ready(arcade):
    table = arcade.host()
    for player in range(3):
        arcade.buy_hands(table, player)
    with pytest.raises(Refusal, match="until someone else sits down"):
        joining.call_off(room_id=table.pk, player=arcade.players[0], now=arcade.now)
    joining.leave_room(room_id=table.pk, player=arcade.players[2], now=arcade.now)
    for player, expected in enumerate(["minting", "final"]):
        starting.get_ready(room_id=table.pk, player_bytes=None, player=arcade.players[player], now=arcade.now)
        assert status(table) == expected
    with pytest.raises(Refusal, match="too late to leave"):
        joining.leave_room(room_id=table.pk, player=arcade.players[0], now=arcade.now)
    assert arcade.tickets == ["8", "8", "10"]


@pytest.mark.parametrize("pass_is_first", [True, False])
def test_a_pass_and_an_explosion_at_the_same_moment_have_one_outcome(arcade, pass_is_first):
    table = arcade.lit_table((2, 2))
    (terms, state), stored = arcade.state(table), log.read(table.game.runs.first())
    move = drop(terms, state, state.explodes_ms - 1)
    arcade.bank.stay_up(seconds=(table.game.instant(state.explodes_ms) - arcade.now).total_seconds())
    if pass_is_first:
        assert arcade.store(table, stored, move)
    arcade.wait(0)
    assert arcade.store(table, stored, move) is None
    assert arcade.state(table)[1].out == ((move.to,) if pass_is_first else (state.holder,))


@pytest.mark.postgresql
@pytest.mark.django_db(transaction=True)
def test_a_pass_that_races_two_steps_ends_the_table_once(arcade, arena):
    table = arcade.lit_table()
    terms, state = arcade.state(table)
    stored, start = log.read(table.game.runs.first()), Barrier(3)
    over_at = table.game.instant(state.explodes_ms) + log.GRACE
    arcade.bank.stay_up(seconds=(over_at - arcade.now).total_seconds())

    def race(move):
        start.wait()
        if move:
            arcade.store(table, stored, move)
        refereeing.step(table.pk, over_at)
        connection.close()

    with ThreadPoolExecutor(3) as threads:
        list(threads.map(race, [None, drop(terms, state, state.explodes_ms - 1), None]))
    kinds = [move.kind for move in arcade.moves(table)]
    winner = {("drop", "explode"): state.holder, ("explode",): 1 - state.holder}[tuple(kinds)]
    assert arena.prizes == [(f"p{winner + 1}", 4)]


@pytest.mark.parametrize("down_s", [120, 3600])
def test_staff_pause_and_resume_and_an_outage_meanwhile_voids_nothing(arcade, client, admin_client, down_s):
    table = arcade.lit_table()
    left_ms = arcade.state(table)[1].explodes_ms - 5000
    client.force_login(arcade.players[0])
    assert client.post(f"/potato/{table.pk}/pause/").status_code == 403
    admin_client.post("/admin/potato/table/", {"action": "pause", "_selected_action": table.pk})
    arcade.go_down(down_s)
    arcade.wait(15)
    with pytest.raises(IllegalMove, match="paused"):
        arcade.throw(table)
    assert "Paused" in admin_client.get(f"/admin/potato/table/{table.pk}/change/").text
    admin_client.post(f"/potato/{table.pk}/pause/", {"resume": ""})
    arcade.wait(20 + (left_ms - 1) / 1000)
    assert arcade.state(table)[1].out == ()
    arcade.wait(0.001 + 1)
    table = Table.objects.get()
    assert (table.status, table.ended_at) == ("finished", arcade.now - timedelta(seconds=1))


def test_a_short_outage_stops_the_fuse_until_15_seconds_after_its_end(arcade):
    table = arcade.lit_table()
    left_ms = arcade.state(table)[1].explodes_ms - 5000
    arcade.go_down(120)
    arcade.wait(15 + (left_ms - 1) / 1000)
    assert arcade.state(table)[1].out == ()
    arcade.wait(0.001 + 1)
    table = Table.objects.get()
    assert (table.status, table.ended_at) == ("finished", arcade.now - timedelta(seconds=1))


def test_a_short_outage_moves_the_deadline_and_a_long_one_voids_a_burning_table(arcade):
    table = arcade.host()
    for player in range(2):
        arcade.buy_hands(table, player)
    arcade.go_down(100)
    arcade.wait(59)
    assert status(table) == "minting"
    arcade.wait(1)
    arcade.go_down(500)
    assert (Table.objects.get().status, arcade.tickets, Prize.objects.count()) == ("void", ["10"] * 3, 0)


def test_again_opens_one_table_on_the_same_terms_and_profiles_count_the_last(
    arcade, client, django_assert_num_queries
):
    table = arcade.lit_table()
    thrower = arcade.players[arcade.state(table)[1].holder]
    arcade.throw(table, twins=False)
    arcade.wait(1)
    arcade.throw(table)
    arcade.burn(table)
    with django_assert_num_queries(2):
        profile = render_to_string("potato/figures.html", {"player": thrower})
    assert all(f'"{name}">1<' in profile for name in ("passes", "failed-passes", "potato-wins"))
    led_to = []
    for player in arcade.players:
        client.force_login(player)
        led_to.append(client.post(f"/potato/{table.pk}/again/").url)
    again = Table.objects.get(status="open")
    assert led_to == [again.get_absolute_url()] * 2 + [table.get_absolute_url()]
    assert (again.tickets, again.start_by - arcade.now) == (2, timedelta(seconds=60))
    assert f"{thrower.username} wins" in client.get(table.get_absolute_url()).text


def test_an_inhuman_win_is_held_and_voiding_it_pays_the_runner_up(arcade, admin_user, admin_client):
    table = arcade.lit_table()
    while arcade.state(table)[1].passes < 26:
        arcade.bank.stay_up(milliseconds=250)
        arcade.throw(table)
    arcade.burn(table)
    hold = Hold.objects.get()
    assert (hold.prize.reward.held, "too fast" in hold.reasons[0]) == (True, True)
    assert admin_client.get(f"/admin/fairplay/hold/{hold.pk}/change/").status_code == 200
    deciding.decide(hold_id=hold.pk, status="void", staff=admin_user, why="A program.", now=arcade.now)
    heir = Prize.objects.exclude(status="void").get()
    assert ({heir.player, hold.player}, heir.units) == (set(arcade.players[:2]), 4 * UNIT)


@pytest.mark.postgresql
def test_the_export_has_a_players_own_moves_at_each_table_and_nobody_elses(arcade):
    made = [[], [], []]
    for order in ((0, 1), (1, 2, 0)):
        table = arcade.host()
        for player in order:
            arcade.buy_hands(table, player)
        arcade.wait(60)
        arcade.wait(5)
        table = Table.objects.get(pk=table.pk)
        for _ in range(3):
            terms, state = arcade.state(table)
            made[order[terms.owners[state.holder]]].append((table.game_id, state.turn))
            arcade.throw(table)
            arcade.wait(2)
        stop(arcade, table)
    for player, own in zip(arcade.players, made, strict=True):
        data = json.loads("".join(exporting.as_json(player, now=arcade.now)))
        assert [(move["game_id"], move["number"]) for move in data.get("engine.loggedmove", [])] == own
