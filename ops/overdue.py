"""Contests that their step should have moved on by now, because no worker runs or it fails on them."""

from datetime import datetime, timedelta

from core import deadlines
from engine.outages import heartbeat
from wallet.audit import Check

NAME = "No game is long overdue"
LONG = timedelta(minutes=5)
MAX_NAMED = 20


def check(*, now: datetime) -> Check:
    # Nothing is expected of the workers while the site is stopped, or has only just come back.
    until, back_at = heartbeat.up_until(now) - LONG, heartbeat.last_outage_end()
    late = [] if back_at and back_at > until else deadlines.overdue(until)[:MAX_NAMED]
    breaches = {
        each.key: f"{each.key} has waited for a worker since {each.due_at:%Y-%m-%d %H:%M:%S} UTC."
        for each in reversed(list(late))
    }
    return Check(NAME, {}, list(breaches.values())[::-1])
