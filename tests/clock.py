from datetime import UTC, datetime, timedelta
from unittest import mock

import pytest


class Clock:
    def __init__(self, traveller):
        self.traveller = traveller
        self.now = datetime(2030, 1, 1, tzinfo=UTC)
        traveller.move_to(self.now, tick=False)

    def move(self, **span):
        self.now += timedelta(**span)
        self.traveller.move_to(self.now)


@pytest.fixture
def clock(time_machine):
    return Clock(time_machine)


@pytest.fixture
def set_clock(clock, monkeypatch):
    """Sets the machine's clock by some seconds, as a web process notices it. `clock.move` lets time pass."""
    from engine.outages import jumps

    set_by_s = []

    def set_by(seconds):
        clock.move(seconds=seconds)
        set_by_s.append(seconds)

    monkeypatch.setattr(jumps, "monotonic", lambda: clock.now.timestamp() - sum(set_by_s))
    monkeypatch.setattr(jumps, "_offset_s", None)
    jumps.watch()
    return set_by


def work(clock, *kinds):
    """Call the steps that are due, as a worker would: those of all contests, or those of the given kinds.

    A step that fails raises here. A worker would log it and try again.
    """
    from core import deadlines

    with mock.patch.object(deadlines.logger, "exception", side_effect=_raise_again):
        if not kinds:
            deadlines.work_until_idle(now=clock.now)
        while due := [kind for kind in deadlines.due_kinds(now=clock.now) if kind in kinds]:
            deadlines.work(due[0], lambda: clock.now)


def _raise_again(*logged):
    raise
