"""Health, metrics, and the audit's eye on the timers."""

import asyncio
import threading
from datetime import timedelta

import pytest
from channels.testing import HttpCommunicator
from django.db import OperationalError, connection
from django.utils import timezone

from core import deadlines
from engine.models import Heartbeat, Outage
from engine.outages import heartbeat
from ops import health, metrics, overdue, watchdog
from tests.clock import work
from tests.contracts.economy import KEYS
from wallet.amounts import UNIT


def figures(now):
    samples = [sample for family in metrics.stored_metrics(now) for sample in family.samples]
    return {":".join([each.name, *each.labels.values()]): each.value for each in samples}


async def ask(path):
    answer = await HttpCommunicator(health.Health(None), "GET", path).get_response(20)
    return answer["status"], answer["body"]


def test_a_draining_process_is_alive_but_not_ready(bank, monkeypatch):
    assert health.readiness() == "ok"
    monkeypatch.setattr(health, "draining", threading.Event())
    health.draining.set()
    assert [asyncio.run(ask(path)) for path in ("/healthz", "/livez")] == [
        (503, b"draining\n"),
        (200, b"ok\n"),
    ]


async def test_a_process_without_room_on_its_disk_is_not_ready(monkeypatch):
    monkeypatch.setattr(health, "MIN_FREE_BYTES", 2**70)
    assert await ask("/healthz") == (503, b"disk full\n")


@pytest.mark.django_db
def test_a_database_that_can_only_be_read_is_no_database():
    def read_only(execute, sql, *arguments):
        if not sql.startswith("SELECT"):
            raise OperationalError("database or disk is full")
        return execute(sql, *arguments)

    with connection.execute_wrapper(read_only):
        assert health.readiness() == "no database"


def test_metrics_follow_a_reward_to_its_settlement_and_the_audit(bank):
    bank.play(bank.player(tickets=1), finds=0)
    bank.play(bank.player(KEYS.second, tickets=1), finds=2)
    bank.clock.move(seconds=30)
    waiting = figures(bank.clock.now)
    assert (waiting["fif_settlement_backlog_rewards"], waiting["fif_settlement_backlog_units"]) == (1, UNIT)
    assert waiting["fif_indexer_lag_seconds"] == waiting["fif_settlement_backlog_seconds"] == 30
    bank.settle()
    watchdog.audit_now(now=bank.clock.now)
    settled = figures(bank.clock.now)
    assert settled["fif_settlement_backlog_rewards"] == settled["fif_indexer_lag_seconds"] == 0
    assert (settled["fif_audit:clean"], settled["fif_audit:breach"]) == (1, 0)


def test_a_game_that_its_timer_has_left_fails_the_audit(bank):
    run = bank.start(bank.player(tickets=1))
    bank.stay_up(minutes=4)
    assert figures(bank.clock.now)["fif_overdue_seconds:highscore"] == 4 * 60
    assert watchdog.audit_now(now=bank.clock.now).failed == []
    bank.stay_up(minutes=2)
    audit = watchdog.audit_now(now=bank.clock.now)
    assert (audit.failed, str(run.pk) in audit.report) == ([overdue.NAME], True)
    bank.judge()
    assert watchdog.audit_now(now=bank.clock.now).failed == []


def test_nothing_is_overdue_on_a_site_that_is_stopped_or_just_back(bank):
    bank.start(bank.player(tickets=1))
    bank.clock.move(days=1)
    assert overdue.check(now=bank.clock.now).ok
    heartbeat.beat_now()
    assert overdue.check(now=bank.clock.now).ok


@pytest.mark.django_db
def test_a_chores_lag_grows_until_it_has_run(clock):
    name = "fif_timer_lag_seconds:progress.figures"
    deadlines.start_chores(now=clock.now)
    clock.move(seconds=60)
    assert figures(clock.now)[name] == 60
    work(clock, "progress.figures")
    assert figures(clock.now)[name] == 0


@pytest.mark.django_db
def test_a_beat_that_waited_for_the_database_shows_the_outage(clock):
    heartbeat.beat_now()
    began_at, waits = Heartbeat.get_solo().last_at, [7]

    def slowly(execute, *arguments):
        if waits:
            clock.move(seconds=waits.pop())
        return execute(*arguments)

    with connection.execute_wrapper(slowly):
        heartbeat.beat_now()
    assert Outage.objects.get().ended_at == timezone.now() == began_at + timedelta(seconds=7)
