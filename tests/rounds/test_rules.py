from datetime import UTC, date, datetime, time, timedelta
from fractions import Fraction
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rounds.rules import Split, next_close, split

UNIT = 10**6


def test_totals_share_the_pot_in_proportion():
    assert split(10 * UNIT, [500, 300, 200], 0) == Split([5_000_000, 3_000_000, 2_000_000], 0, 0)
    assert split(10 * UNIT, [500, 300, 200], 50) == Split([2_500_000, 1_500_000, 1_000_000], 5 * UNIT, 0)


def test_a_remainder_and_a_pot_that_nobody_scored_for_carry_over():
    assert split(UNIT, [7, 7, 7], 0) == Split([333_333] * 3, 0, 1)
    assert split(UNIT, [0, 0], 50) == Split([], 0, UNIT)


@given(st.integers(0, 10**15), st.lists(st.integers(0, 10**13), max_size=15), st.integers(0, 50))
def test_prizes_service_share_and_carry_over_add_up_to_the_pot(pot, totals, percent):
    totals.sort(reverse=True)
    shared, best = split(pot, totals, percent), [total for total in totals if total][:10]
    assert sum(shared.prizes_units) + shared.service_units + shared.carried_units == pot
    assert 0 <= shared.service_units <= Fraction(pot * percent, 100)
    assert 0 <= shared.carried_units < len(best) or not best
    for total, units in zip(best, shared.prizes_units, strict=True):
        assert 0 <= Fraction((pot - shared.service_units) * total, sum(best)) - units < 1


@pytest.mark.parametrize(
    "zone", ["Europe/Prague", "America/New_York", "America/Santiago", "Australia/Lord_Howe"]
)
@pytest.mark.parametrize("at", [time(23, 55), time(1, 45), time(2, 15)])
def test_each_date_of_a_year_has_one_close_whatever_daylight_saving_does(zone, at):
    zone = ZoneInfo(zone)
    close = datetime(2030, 1, 1, tzinfo=zone).astimezone(UTC)
    for day in range(365):
        close = next_close(close, at, zone)
        assert close.astimezone(zone).date() == date(2030, 1, 1) + timedelta(days=day)
        assert next_close(close - timedelta(microseconds=1), at, zone) == close
