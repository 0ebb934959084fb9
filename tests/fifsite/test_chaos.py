import json
import subprocess
import sys
from dataclasses import replace
from datetime import timedelta
from pathlib import Path
from uuid import uuid4

import pytest

from chaos import judging, tour
from chaos.players import Notes
from chaos.stack import find_program
from core.models import Deadline
from engine import contests
from engine.models import Heartbeat
from engine.outages.heartbeat import beat
from engine.runs import log
from game.potato import hosting
from tests.game.playing import pairs
from tests.servers import running

GAP = timedelta(seconds=5)


@pytest.mark.lengthy
def test_one_kill_of_each_kind_and_a_rolling_restart_break_no_promise():
    if not (find_program("initdb") and find_program("redis-server")):
        pytest.skip("needs PostgreSQL and Redis")
    # The gap is longer than the site's own, since other tests share the machine.
    command = [sys.executable, "-m", "chaos", "--kills", "6", "--gap", "6", "--tables", "1", "2"]
    command += ["--tours", "0"]
    with running(command, cwd=Path(__file__).parents[2], stdout=subprocess.PIPE) as trial:
        report = json.loads(trial.communicate(timeout=900)[0])
    assert report["breaches"] == []
    assert report["kills"] == dict.fromkeys(("web", "worker", "beat", "redis", "postgres", "node"), 1)
    assert report["acknowledged_moves"] > 0
    assert report["outages"] >= 1
    assert 0 < report["paused_games"] < report["games"]


def outage(bank, seconds):
    """PostgreSQL is away for this long, and the site notices."""
    killed_at = bank.clock.now
    bank.clock.move(seconds=seconds)
    beat(now=bank.clock.now)
    return judging.Fault("postgres", killed_at, bank.clock.now, bank.clock.now)


def finish(bank, run):
    run.game.refresh_from_db()
    bank.move(run, "quit")
    bank.judge()


@pytest.fixture
def run(bank):
    run = bank.start(bank.player(tickets=1))
    bank.stay_up(seconds=2)
    return run


def test_the_judge_tells_a_lost_move_from_a_stored_one(bank, run):
    stored = {"type": "drop", "turn": 0, **pairs(run.first_state(), twins=True)[0]}
    lost = {"type": "shuffle", "turn": 1}
    bank.move(run, "find")
    assert list(judging.lost_moves([Notes(run.pk, acknowledged=[stored, lost])])) == [
        f"Run {run.pk} lacks the acknowledged move {lost}."
    ]


def test_each_move_of_a_tour_needs_an_entry_of_its_own(bank, run):
    bank.move(run, "find")
    [move] = log.moves_of(run)
    for acknowledged, lost in [([(0, move)], 0), ([(0, move), (0, move)], 1), ([(1, move)], 1)]:
        sitting = tour.Sitting(uuid4(), "", run.player_id, run.pk, acknowledged)
        assert len(list(tour.lost_moves([sitting]))) == lost


def test_the_judge_notices_a_hanging_run_until_it_is_judged(bank, run):
    contests.wake(run.contest, at=bank.clock.now)
    bank.stay_up(seconds=30)
    late = judging.hanging([Notes(run.pk)], bank.clock.now)
    assert f"highscore {run.contest} is overdue." in late
    assert f"Run {run.pk} has no result." in late
    finish(bank, run)
    assert not [line for line in judging.hanging([Notes(run.pk)], bank.clock.now) if str(run.pk) in line]


def test_the_judge_notices_a_room_that_has_lost_its_deadline(bank):
    room = hosting.host(table_id=uuid4(), player=bank.player(), tickets=1, minting_s=30, now=bank.clock.now)
    assert judging.hanging([], bank.clock.now) == []
    Deadline.objects.filter(key=room.contest).delete()
    assert judging.hanging([], bank.clock.now) == [f"Room {room.pk} should be over."]


def test_the_judge_accepts_a_pause_and_does_not_count_it_as_a_wait(bank, run):
    fault = outage(bank, seconds=30)
    bank.stay_up(seconds=15 + 1)
    finish(bank, run)
    assert list(judging.unfair_outcomes([fault], GAP)) == []
    assert judging.longest_wait([Notes(run.pk)]) == timedelta(seconds=2 + 1)


def test_the_judge_notices_a_game_that_went_on_through_an_outage(bank, run):
    killed_at = bank.clock.now
    bank.stay_up(seconds=28)
    fault = judging.Fault("postgres", killed_at, bank.clock.now, bank.clock.now)
    finish(bank, run)
    assert list(judging.unfair_outcomes([fault], GAP)) == [f"Run {run.pk} was not paused for an outage."]
    assert judging.longest_wait([Notes(run.pk)]) == timedelta(seconds=30)


def test_the_judge_notices_a_game_that_a_short_outage_voided(bank, run):
    Heartbeat.objects.update(longest_pause_s=10)
    fault = outage(bank, seconds=30)
    bank.judge()
    assert list(judging.unfair_outcomes([fault], GAP)) == [f"Run {run.pk} is void without a long outage."]


def test_the_judge_notices_an_outage_while_the_database_was_up(bank):
    fault = replace(outage(bank, seconds=30), victim="redis")
    [breach] = judging.unfair_outcomes([fault], GAP)
    assert breach.endswith("came while the database was up.")
