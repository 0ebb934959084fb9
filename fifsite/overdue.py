"""Games that their timer should have moved on by now, because it is not running or fails on them."""

from datetime import datetime, timedelta
from typing import Any

from django.db.models import F, QuerySet

from arcade.models import Play, Round, Table
from arcade.pools import paying as pools
from arcade.rules import potato
from game.highscore.models import Entry
from game.models import Mode, Run
from game.outages import heartbeat
from rooms.models import Room
from tournaments.models import Event
from wallet.audit import Check

NAME = "No game is long overdue"
LONG = timedelta(minutes=5)
LONGEST_FUSE = timedelta(milliseconds=potato.limit_ms(0))
MOST_NAMED = 20


def deadlines() -> dict[str, tuple[QuerySet[Any], str]]:
    """For each kind of game, its rows, and the column that says when a timer must act on one."""
    return {
        "run": (Run.objects.filter(game__mode__in=[Mode.SOLO, Mode.HIGH_SCORE, Mode.DAILY]), "due_at"),
        "verdict": (Entry.objects.filter(outcome="", run__holds=None), "ended_at"),
        "room": (Room.objects.all(), "due_at"),
        "play": (Play.objects.filter(outcome=""), "ended_at"),
        "round": (Round.objects.filter(paid_at=None), "closes_at"),
        # A table in play is due from the potato's landing, since its fuse is secret.
        "table": (
            Table.objects.exclude(due_at=None).annotate(burnt_at=F("due_at") + LONGEST_FUSE),
            "burnt_at",
        ),
        "pool": (pools.due().filter(payout=None), "room__ended_at"),
        "event": (Event.objects.all(), "due_at"),
    }


def due_before(moment: datetime) -> dict[str, list[tuple[Any, datetime]]]:
    """The longest overdue of each kind first."""
    return {
        kind: list(
            rows.filter(**{f"{column}__lt": moment}).order_by(column).values_list("pk", column)[:MOST_NAMED]
        )
        for kind, (rows, column) in deadlines().items()
    }


def check(*, now: datetime) -> Check:
    # Nothing is expected of the timers while the site is stopped, or has only just come back.
    until = min(now, heartbeat.last_beat() or now) - LONG
    back_at = heartbeat.last_outage_end()
    late = {} if back_at and back_at > until else due_before(until)
    breaches = [
        f"The {kind} {pk} has waited for its timer since {due_at:%Y-%m-%d %H:%M:%S} UTC."
        for kind, rows in late.items()
        for pk, due_at in rows
    ]
    return Check(NAME, {}, breaches)
