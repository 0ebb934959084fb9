from datetime import UTC, datetime, timedelta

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


def is_called(timer, clock):
    """Whether the embedded loop would run this timer now."""
    from fifsite.agenda import idle_timers

    return timer not in idle_timers(now=clock.now)
