"""Setting the machine's clock pauses the games, and gives or takes no time."""

import json
from datetime import timedelta

import pytest

from core.models import Deadline
from engine.models import Record
from engine.outages import heartbeat, jumps
from engine.runs import log
from fifsite.games import GAMES
from ops.verifying import modes
from tests.clock import work
from tests.payouts.conftest import person
from tests.payouts.test_pauses import daily_play, duel, game_ms, high_score, potato


def run_for(ground, seconds):
    for _ in range(seconds):
        ground.clock.move(seconds=1)
        heartbeat.beat_now()
        work(ground.clock)


@pytest.mark.postgresql
@pytest.mark.parametrize(
    ("begin", "jump_s"),
    [(duel, -3600), (duel, -2), (duel, 2), (high_score, -3600), (daily_play, 100), (potato, -60)],
)
def test_a_game_goes_on_with_the_time_that_it_had(ground, set_clock, begin, jump_s):
    run = begin(ground)
    if begin is not potato:
        ground.write(run, person(1900), 5000)
    ground.wait(5)
    before_ms, standing = game_ms(ground, run), log.read(run).standing
    set_clock(jump_s)
    work(ground.clock)
    run_for(ground, 1 + jumps.SETTLE_S * (jump_s < 0))
    ground.wait(15)
    assert (game_ms(ground, run), log.read(run).standing) == (before_ms, standing)
    ground.wait(1)
    assert (game_ms(ground, run), Record.objects.exists()) == (before_ms + 1000, False)
    ground.wait(600)
    record = json.loads(Record.objects.get(game=run.game_id).text)
    assert record["result"]["outcome"] in ("finished", "won", "counted")
    assert modes.verify(record, GAMES)


def test_a_second_process_that_reports_the_same_jump_moves_no_game(ground, set_clock):
    run = high_score(ground)
    ground.wait(4)
    set_clock(-3600)
    for _ in range(2):
        heartbeat.beat(now=ground.clock.now, has_jumped=True)
        ground.wait(1)
    ground.wait(15)
    assert game_ms(ground, run) == 5000


def test_a_clock_that_was_set_back_while_the_site_was_down_is_noticed_at_the_start(ground, set_clock):
    run = high_score(ground)
    ground.wait(4)
    set_clock(-3600)
    heartbeat.start()
    assert not Deadline.objects.filter(due_at__gt=ground.clock.now + timedelta(minutes=30)).exists()
    ground.wait(16)
    assert game_ms(ground, run) == 5000


def test_a_room_opened_after_the_jump_does_not_meet_an_earlier_outage_again(ground, set_clock):
    ground.wait(0)
    ground.go_down(200)
    set_clock(-3600)
    run_for(ground, 1 + jumps.SETTLE_S)
    room = ground.open_room([ground.arena.player(1)])
    assert heartbeat.long_outages(since=room.created_at) == []


def test_a_small_correction_pauses_nothing(ground, set_clock):
    run = high_score(ground)
    set_clock(0.1)
    run_for(ground, 2)
    assert game_ms(ground, run) == 2100
