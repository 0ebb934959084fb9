"""The order in which threads use SQLite. A step of each waits for the test, so nothing here is timed."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from core.sqlite import scheduler as module
from tests.site import wait_for


@pytest.fixture
def scheduler(monkeypatch):
    for name in ("SLICE_S", "SILENCE_IN_TRANSACTION_S", "MAX_WAIT_S"):
        monkeypatch.setattr(module, name, 60)
    made = module.Scheduler()
    made.is_on = True
    return made


def test_a_move_goes_between_a_transaction_and_one_that_has_waited_longer(scheduler):
    order, is_written = [], threading.Event()

    def transaction():
        scheduler.before_query(begins=True)
        order.append("transaction" if is_written.is_set() else "too early")

    def move():
        with scheduler.urgently():
            scheduler.before_query(begins=False)
            order.append("move")
            is_written.set()

    scheduler.before_query(begins=True)
    scheduler.in_transaction()
    with ThreadPoolExecutor(2) as threads:
        threads.submit(transaction)
        wait_for(lambda: scheduler._queue, "the transaction to queue")
        threads.submit(move)
        wait_for(lambda: scheduler._urgent, "the move to wait")
        order.append("first")
        scheduler.after_transaction()
        scheduler.after_work()
    assert order == ["first", "move", "transaction"]


def test_a_thread_that_waits_for_something_else_loses_its_turn(scheduler):
    scheduler.before_query(begins=False)
    with ThreadPoolExecutor(1) as other:
        other.submit(scheduler.before_query, begins=False).result(30)
    assert scheduler._running != threading.get_ident()


def test_a_writer_that_gives_up_waiting_does_not_send_the_transaction_to_the_queue(scheduler, monkeypatch):
    scheduler.before_query(begins=True)
    scheduler.in_transaction()
    monkeypatch.setattr(module, "MAX_WAIT_S", 0)
    with ThreadPoolExecutor(1) as other:
        other.submit(scheduler.before_query, begins=True).result(30)
    monkeypatch.setattr(scheduler, "_wait_for_turn", lambda me: pytest.fail("It had to queue."))
    scheduler.before_query(begins=False)
    assert scheduler._running == threading.get_ident()
