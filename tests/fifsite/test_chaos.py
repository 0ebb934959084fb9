import json
import subprocess
import sys
from pathlib import Path

import pytest

from chaos import judging
from chaos.players import Notes
from chaos.stack import find_program
from tests.servers import running


@pytest.mark.lengthy
def test_one_kill_of_each_kind_and_a_rolling_restart_break_no_promise():
    if not (find_program("initdb") and find_program("redis-server")):
        pytest.skip("needs PostgreSQL and Redis")
    # The gap is longer than the site's own, since other tests share the machine.
    command = [sys.executable, "-m", "chaos", "--kills", "6", "--gap", "6", "--tables", "1", "2"]
    with running(command, cwd=Path(__file__).parents[2], stdout=subprocess.PIPE) as trial:
        report = json.loads(trial.communicate(timeout=900)[0])
    assert report["breaches"] == []
    assert report["kills"] == dict.fromkeys(("web", "worker", "beat", "redis", "postgres", "node"), 1)
    assert report["acknowledged_moves"] > 0
    assert 0 < report["void_games"] < report["games"]


def test_the_judge_notices_a_lost_move_a_hanging_run_and_a_missed_outage(bank):
    run = bank.start(bank.player(tickets=1))
    notes = [Notes(run.pk, acknowledged=[{"type": "shuffle", "turn": 0}])]
    killed_at = bank.clock.now
    bank.stay_up(seconds=30)
    assert len(list(judging.lost_moves(notes))) == 1
    assert f"The run {run.pk} is overdue." in judging.hanging(notes, bank.clock.now)

    bank.move(run, "quit")
    fault = judging.Fault("postgres", killed_at, bank.clock.now, bank.clock.now)
    bank.judge()
    assert list(judging.unfair_outcomes([fault], judging.LATE)) == [
        f"Run {run.pk} was live in an outage, and counted."
    ]
    assert judging.longest_wait(notes).seconds == 30
