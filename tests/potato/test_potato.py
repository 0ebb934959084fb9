import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import timedelta
from threading import Barrier
from uuid import uuid4

import pytest
from arcade.models import Table
from arcade.potato import log, minting, playing
from django.db import connection
from django.template.loader import render_to_string

from core.refusals import Refusal
from engine.fairplay.models import Hold
from engine.models import Engagement, Prize
from engine.outages.heartbeat import beat
from engine.review import deciding
from progress import exporting
from tests.arcade.moves import drop
from wallet.amounts import UNIT


def status(table):
    return Table.objects.get(pk=table.pk).status


def go_down(arcade, seconds):
    arcade.clock.move(seconds=seconds)
    beat(now=arcade.now)
    arcade.wait(0)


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
    table = log.tables().get()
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
    assert (Table.objects.get().outcome, arcade.tickets, Engagement.objects.count()) == (
        "too_few",
        ["10"] * 3,
        0,
    )


def test_bad_purchases_are_refused_and_a_double_click_charges_once(arcade, client):
    table, form = arcade.host(hands=2), {"hands": 2, "once": uuid4()}
    client.force_login(arcade.players[1])
    assert "Buy 1, 2 or 3 hands" in client.post(table.get_absolute_url(), form | {"hands": 4}).text
    assert "at this table has 2" in client.post(table.get_absolute_url(), form | {"hands": 3}).text
    assert [client.post(table.get_absolute_url(), form).status_code for _ in range(2)] == [302, 302]
    arcade.buy_hands(table, 0)
    arcade.bank.stay_up(seconds=60)
    client.force_login(arcade.players[2])
    for _ in range(2):
        late = client.post(table.get_absolute_url(), form)
        assert (late.status_code, "The sale of hands has closed" in late.text) == (400, True)
        arcade.wait()
    assert arcade.tickets == ["6", "6", "10"]


def test_leaving_is_free_and_the_game_starts_early_only_if_all_are_ready(arcade):
    table = arcade.host()
    for player in range(3):
        arcade.buy_hands(table, player)
    with pytest.raises(Refusal, match="until someone else buys"):
        minting.call_off(table_id=table.pk, player=arcade.players[0], now=arcade.now)
    minting.leave(table_id=table.pk, player=arcade.players[2], now=arcade.now)
    for player, expected in enumerate(["minting", "final"]):
        minting.get_ready(table_id=table.pk, player=arcade.players[player], now=arcade.now)
        assert status(table) == expected
    with pytest.raises(Refusal, match="too late to leave"):
        minting.leave(table_id=table.pk, player=arcade.players[0], now=arcade.now)
    assert arcade.tickets == ["8", "8", "10"]


@pytest.mark.parametrize("pass_is_first", [True, False])
def test_a_pass_and_an_explosion_at_the_same_moment_have_one_outcome(arcade, pass_is_first):
    table = arcade.lit_table((2, 2))
    terms, state = arcade.state(table)
    move, boom_at = drop(terms, state, 0), table.game.instant(state.explodes_ms)
    arcade.bank.stay_up(seconds=(boom_at - arcade.now).total_seconds())
    throwing = {"table_id": table.pk, "move": move, "turn": 0, "now": boom_at - timedelta(milliseconds=1)}
    if pass_is_first:
        playing.play(**throwing)
    arcade.wait(0)
    with pytest.raises(Refusal, match="not holding the potato"):
        playing.play(**throwing)
    assert arcade.state(table)[1].out == ((move.to,) if pass_is_first else (state.holder,))


@pytest.mark.postgresql
@pytest.mark.django_db(transaction=True)
def test_a_pass_that_races_two_timers_ends_the_table_once(arcade, arena):
    table = arcade.lit_table()
    terms, state = arcade.state(table)
    boom_at, start = table.game.instant(state.explodes_ms), Barrier(3)
    arcade.bank.stay_up(seconds=(boom_at - arcade.now).total_seconds())

    def race(move):
        start.wait()
        with suppress(Refusal):
            if move:
                playing.play(table_id=table.pk, move=move, now=boom_at - timedelta(milliseconds=1))
        playing.burn(table_id=table.pk, now=boom_at)
        connection.close()

    with ThreadPoolExecutor(3) as threads:
        list(threads.map(race, [None, drop(terms, state, 0), None]))
    kinds = [move.kind for move in log.moves_of(table)]
    winner = {("drop", "explode"): state.holder, ("explode",): 1 - state.holder}[tuple(kinds)]
    assert arena.prizes == [(f"p{winner + 1}", 4)]


def test_staff_pause_and_resume_and_a_restart_meanwhile_voids_nothing(arcade, client, admin_client):
    table = arcade.lit_table()
    left_ms = arcade.state(table)[1].explodes_ms - 5000
    client.force_login(arcade.players[0])
    assert client.post(f"/potato/{table.pk}/pause/").status_code == 403
    admin_client.post("/admin/arcade/table/", {"action": "pause", "_selected_action": table.pk})
    go_down(arcade, 3600)
    with pytest.raises(Refusal, match="paused"):
        arcade.throw(table)
    assert "Paused" in admin_client.get(f"/admin/arcade/table/{table.pk}/change/").text
    admin_client.post(f"/potato/{table.pk}/pause/", {"resume": ""})
    arcade.wait(0)
    arcade.wait(5 + (left_ms - 1) / 1000)
    assert status(table) == "final"
    arcade.wait(0.001)
    assert Table.objects.get().outcome == "won"


def test_an_outage_moves_the_deadline_and_voids_a_burning_table(arcade):
    table = arcade.host()
    for player in range(2):
        arcade.buy_hands(table, player)
    go_down(arcade, 100)
    arcade.wait(59)
    assert status(table) == "minting"
    arcade.wait(1)
    go_down(arcade, 500)
    assert (Table.objects.get().outcome, arcade.tickets, Prize.objects.count()) == ("void", ["10"] * 3, 0)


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
        profile = render_to_string("arcade/profile.html", {"player": thrower})
    assert all(f'"{name}">1<' in profile for name in ("passes", "failed-passes", "potato-wins"))
    led_to = []
    for player in arcade.players:
        client.force_login(player)
        led_to.append(client.post(f"/potato/{table.pk}/again/").url)
    again = Table.objects.get(status="minting")
    assert led_to == [again.get_absolute_url()] * 2 + [table.get_absolute_url()]
    assert (again.tickets, again.deadline - arcade.now) == (2, timedelta(seconds=60))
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
        table = log.tables().get(pk=table.pk)
        for _ in range(3):
            terms, state = arcade.state(table)
            made[order[terms.owners[state.holder]]].append((str(table.pk), state.turn))
            arcade.throw(table)
            arcade.wait(2)
        playing.stop(table_id=table.pk, now=arcade.now)
    for player, own in zip(arcade.players, made, strict=True):
        data = json.loads("".join(exporting.as_json(player, now=arcade.now)))
        assert [(move["table_id"], move["number"]) for move in data.get("arcade.tablemove", [])] == own
