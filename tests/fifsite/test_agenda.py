"""The harnesses of rooms, tournaments and the arcade also run their timers only when called."""

from uuid import uuid4

import pytest
from django.conf import settings
from django.utils.module_loading import import_string

from fifsite import agenda
from engine.owners import Owner
from game.solo.starting import create_run

pytestmark = pytest.mark.postgresql


def called(clock):
    return set(agenda.signs_of_work()) - agenda.idle_timers(now=clock.now)


def work_off(bank):
    for _ in range(10):
        bank.index()
        for name in called(bank.clock):
            import_string(name)()
    return called(bank.clock)


def test_a_win_calls_the_timers_that_judge_count_and_settle_it_and_then_none(bank):
    assert set(agenda.signs_of_work()) <= set(settings.TIMERS_S)
    player = bank.player(tickets=1)
    assert "dao.tasks.follow_chain" in called(bank.clock)
    assert work_off(bank) == set()

    run = bank.start(player)
    assert called(bank.clock) == {"game.tasks.judge_high_scores"}
    for kind in ("find", "find", "quit"):
        bank.stay_up(seconds=2)
        bank.move(run, kind)
    bank.judge()
    assert called(bank.clock) == {"progress.tasks.catch_up", "wallet.tasks.settle"}
    assert work_off(bank) == set()


def test_a_solo_run_calls_its_timer_only_once_it_is_overdue(bank):
    run = create_run(owner=Owner(guest=uuid4()), now=bank.clock.now)
    bank.stay_up(seconds=(run.due_at - bank.clock.now).total_seconds())
    assert "game.tasks.close_overdue_runs" not in called(bank.clock)
    bank.stay_up(seconds=1)
    assert "game.tasks.close_overdue_runs" in called(bank.clock)
