from collections import Counter
from datetime import timedelta

import pytest

from core import deadlines
from core.models import Deadline
from tests.clock import work
from tests.wallet.pots import at_once

pytestmark = [pytest.mark.postgresql, pytest.mark.django_db]
MINUTE = timedelta(minutes=1)


class Steps:
    """Notes its calls. `answers` has what a key's step does."""

    def __init__(self):
        self.calls, self.answers = [], {}

    def __call__(self, key, now):
        self.calls.append(key)
        return self.answers.pop(key, lambda now: None)(now)


@pytest.fixture
def steps(monkeypatch):
    monkeypatch.setattr(deadlines, "KINDS", {})
    deadlines.register("test", steps := Steps())
    return steps


def test_a_step_is_called_when_due_and_again_when_it_says(steps, clock):
    deadlines.wake("test", "a", at=clock.now + MINUTE)
    steps.answers["a"] = lambda now: now + MINUTE
    for seconds, calls in [(59, 0), (1, 1), (59, 1), (1, 2), (600, 2)]:
        clock.move(seconds=seconds)
        work(clock)
        assert len(steps.calls) == calls
    assert not Deadline.objects.exists()


def test_many_deadlines_of_one_key_make_one_call(steps, clock):
    for minutes in range(-2, 3):
        deadlines.wake("test", "a", at=clock.now + minutes * MINUTE)
    work(clock)
    assert (steps.calls, Deadline.objects.count()) == (["a"], 0)


def test_a_deadline_written_during_the_step_is_kept(steps, clock):
    deadlines.wake("test", "a", at=clock.now)
    steps.answers["a"] = lambda now: deadlines.wake("test", "a", at=now)
    work(clock)
    assert steps.calls == ["a", "a"]


def test_a_failing_step_holds_up_no_other_shows_as_overdue_and_is_tried_again(steps, clock, caplog):
    began_at = clock.now
    for key in "ab":
        deadlines.wake("test", key, at=clock.now)
    steps.answers["a"] = lambda now: 1 / 0
    deadlines.work_until_idle(now=clock.now)
    assert (steps.calls, "ZeroDivisionError" in caplog.text) == (["a", "b"], True)
    clock.move(seconds=2)
    assert [each.due_at for each in deadlines.overdue(clock.now)] == [began_at]
    work(clock)
    assert steps.calls == ["a", "b", "a"]


def test_the_deadline_of_a_worker_that_died_is_taken_over_after_its_lease(steps, clock):
    def die(now):
        raise KeyboardInterrupt

    deadlines.wake("test", "a", at=clock.now)
    steps.answers["a"] = die
    with pytest.raises(KeyboardInterrupt):
        work(clock)
    deadlines.wake("test", "a", at=clock.now)
    for seconds, calls in [(9, 1), (1, 2)]:
        clock.move(seconds=seconds)
        work(clock)
        assert len(steps.calls) == calls


@pytest.mark.django_db(transaction=True)
def test_four_workers_share_the_deadlines_and_call_each_once(steps, clock):
    for key in range(200):
        deadlines.wake("test", key, at=clock.now)
    assert at_once(lambda _: deadlines.work_until_idle(now=clock.now), 4) == [None] * 4
    assert Counter(steps.calls) == Counter(map(str, range(200)))
