"""A short outage stops a game's time, and it goes on 15 s after the site is back."""

import json
from datetime import timedelta

import pytest
from django.utils import timezone
from hypothesis import given
from hypothesis import strategies as st

from engine import contests
from engine.models import Game, Heartbeat, Record
from engine.runs import log
from fifsite.games import GAMES
from ops.verifying import modes
from rooms.starting import get_ready
from rounds.models import Play
from tests.clock import work
from tests.payouts.conftest import Arcade, person
from tests.rooms.conftest import open_boards


def game_ms(ground, run):
    return Game.objects.get(pk=run.game_id).elapsed_ms(ground.clock.now)


def duel(ground):
    runs = ground.begin(ground.open_room([ground.arena.player(1), ground.arena.player(1)]))
    ground.wait(5)
    return runs["p1"]


def high_score(ground):
    return ground.bank.start(ground.arena.player(1))


def daily_play(ground):
    arcade = Arcade(ground.bank, [ground.arena.player(1)])
    arcade.buy_plays(0)
    return arcade.begin_play(0)


def potato(ground):
    return Arcade(ground.bank, [ground.arena.player(2), ground.arena.player(2)]).lit_table().game.runs.first()


@pytest.mark.postgresql
@pytest.mark.parametrize("down_s", [6, 120])
@pytest.mark.parametrize("begin", [duel, high_score, daily_play, potato])
def test_a_game_goes_on_with_the_time_that_it_had_and_ends_normally(ground, begin, down_s):
    run = begin(ground)
    if begin is not potato:
        ground.write(run, person(1900), 5000)
    ground.wait(5)
    before_ms, standing = game_ms(ground, run), log.read(run).standing
    ground.go_down(down_s)
    ground.wait(15)
    assert (game_ms(ground, run), log.read(run).standing) == (before_ms, standing)
    ground.wait(1)
    assert (game_ms(ground, run), Record.objects.exists()) == (before_ms + 1000, False)
    ground.wait(600)
    record = json.loads(Record.objects.get(game=run.game_id).text)
    assert record["result"]["outcome"] in ("finished", "won", "counted")
    assert modes.verify(record, GAMES)


@pytest.mark.parametrize("begin", [duel, high_score, daily_play, potato])
def test_a_worker_decides_nothing_while_no_web_process_is_heard(ground, begin):
    run = begin(ground)
    ground.clock.move(seconds=119)
    work(ground.clock)
    assert (log.read(run).length, Record.objects.exists()) == (0, False)


@pytest.mark.parametrize(("longest_s", "down_s", "outcome"), [(120, 121, "void"), (300, 299, "finished")])
def test_only_an_outage_past_the_setting_voids_a_duel(ground, longest_s, down_s, outcome):
    Heartbeat.objects.update(longest_pause_s=longest_s)
    run = duel(ground)
    ground.write(run, person(1900), 5000)
    ground.wait(5)
    ground.go_down(down_s)
    ground.wait(600)
    assert json.loads(Record.objects.get().text)["result"]["outcome"] == outcome
    assert (ground.arena.tickets, ground.paid) == (([1, 1], {}) if outcome == "void" else ([0, 0], {"p1": 2}))


def test_a_move_that_was_stored_after_the_last_heartbeat_counts(ground):
    run = high_score(ground)
    ground.clock.move(seconds=3)
    ground.bank.move(run, "find")
    ground.go_down(20)
    assert game_ms(ground, run) == 3000


@pytest.mark.parametrize("down_s", [20, 200])
@pytest.mark.parametrize("is_sealed", [False, True])
def test_a_play_that_its_player_ended_after_the_last_heartbeat_counts(ground, is_sealed, down_s):
    run = daily_play(ground)
    ground.wait(2)
    ground.bank.move(run, "find")
    ground.clock.move(seconds=0.5)
    ground.bank.move(run, "quit")
    if is_sealed:
        contests.format_of(run.contest).seal(run.pk, now=ground.clock.now)
    ground.go_down(down_s)
    ground.wait(20)
    assert Play.objects.values_list("outcome", "entry__total").get() == ("counted", 8050_00)


def test_a_play_that_timed_out_after_the_last_heartbeat_is_given_back(ground):
    run = daily_play(ground)
    ground.wait(min(log.read(run).state.current.deadline_ms, 60_000) / 1000 - 1)
    ground.clock.move(seconds=2)
    contests.format_of(run.contest).seal(run.pk, now=ground.clock.now)
    ground.go_down(20)
    ground.wait()
    assert Play.objects.get().outcome == "void"


def test_a_second_outage_during_the_countdown_costs_no_time_either(ground):
    run = high_score(ground)
    ground.wait(4)
    ground.go_down(20)
    ground.wait(10)
    ground.go_down(20)
    ground.wait(16)
    assert game_ms(ground, run) == 5000


def test_a_duel_that_was_counting_down_starts_after_the_pause(ground):
    run = ground.begin(ground.open_room([ground.arena.player(1), ground.arena.player(1)]))["p1"]
    ground.go_down(20)
    ground.wait(16)
    assert game_ms(ground, run) == 1000


@given(
    st.lists(st.tuples(st.integers(1, 9000), st.integers(1, 9000)), max_size=4), st.integers(-9000, 50_000)
)
def test_a_games_time_and_the_real_time_convert_both_ways(steps, at_ms):
    pauses, started_at = [], timezone.now()
    for played_ms, stood_ms in steps:
        last = pauses[-1] if pauses else [0, 0]
        pauses.append([last[0] + played_ms, last[1] + stood_ms])
    game = Game(started_at=started_at, pauses=pauses)
    instant = game.instant(at_ms)
    assert (game.elapsed_ms(instant), game.elapsed_ms(instant - timedelta(milliseconds=1))) == (
        at_ms,
        at_ms - 1,
    )


@pytest.mark.parametrize("is_noticed", [False, True])
def test_a_start_that_waited_for_the_database_through_an_outage_costs_no_time(ground, is_noticed):
    ground.wait(0)
    asked_at, players = ground.clock.now, [ground.arena.player(1) for _ in range(2)]
    room = ground.open_room(players)
    for player in players:
        get_ready(room_id=room.pk, player=player, player_bytes=None, now=asked_at)
    if is_noticed:
        ground.go_down(12)
    else:
        ground.clock.move(seconds=12)
    open_boards(room, asked_at)
    assert Game.objects.get().elapsed_ms(ground.clock.now) == -5000
