"""Which timers have anything to do, asked in one statement.

A round that finds nothing costs several queries to build, and there are twenty such rounds a second. These
rows are only a hint to spare them: each task still decides for itself what is due.
"""

from datetime import datetime, timedelta
from functools import cache
from typing import Any

from django.db import connection
from django.db.models import DateTimeField, Expression, QuerySet, Subquery

from arcade.models import Play, Round, Table
from arcade.pools import paying as pools
from dao.models import Mirror, Proposal
from game.bots.models import Bot
from game.highscore.models import Entry
from game.models import Mode, Prize, Result, Run
from game.outages.models import Outage
from game.progress.models import Announcement
from game.progress.news import settled_prizes
from game.runs.log import GRACE
from rooms.joining import banned_seats
from rooms.models import Room, Seat, Seeker
from rooms.rematch import OFFER_LASTS
from tournaments.models import Event, Match, Status
from wallet.bridge.models import Batch, Bridge, Claim, Outgoing
from wallet.ledger.models import Account, Kind
from wallet.models import Reward


class Ago(Expression):
    """Stands for its own value among the parameters, so that the statement is built only once."""

    def __init__(self, span: timedelta = timedelta()) -> None:
        super().__init__(DateTimeField())
        self.span = span

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, tuple[Any, ...]]:
        return "%s", (self,)


def signs_of_work() -> dict[str, list[QuerySet[Any]]]:
    now, just_back = Ago(), Outage.objects.filter(ended_at__gt=Ago(timedelta(seconds=3)))
    live_rooms = Room.objects.filter(status__in=[Room.Status.FULL, Room.Status.PLAYING])
    return {
        "game.tasks.close_overdue_runs": [Run.objects.filter(due_at__lte=Ago(GRACE), game__mode=Mode.SOLO)],
        "game.tasks.judge_high_scores": [Entry.objects.filter(outcome="")],
        "rooms.tasks.referee_rooms": [
            Room.objects.filter(due_at__lte=Ago(GRACE)),
            Seeker.objects.all(),
            banned_seats(),
            just_back,
        ],
        "rooms.tasks.move_bots": [live_rooms.filter(seats__player__in=Bot.objects.values("player"))],
        "rooms.tasks.seat_bots": [
            Room.objects.filter(status=Room.Status.OPEN).exclude(bots_wanted=""),
            Seeker.objects.exclude(bots_wanted=""),
            Seat.objects.filter(wants_rematch_at__gt=Ago(OFFER_LASTS)),
        ],
        "tournaments.tasks.run_events": [
            Event.objects.filter(due_at__lte=now),
            Match.objects.filter(state=Match.State.CALLED, room__ended_at__isnull=False),
            just_back,
        ],
        "tournaments.tasks.seat_bots": [Event.objects.filter(status=Status.OPEN).exclude(bots_wanted="")],
        "dao.tasks.follow_chain": [
            Bridge.objects.exclude(indexed_block__in=Mirror.objects.exclude(block=None).values("block")),
            Proposal.objects.filter(due_at__lte=now + Subquery(Mirror.objects.values("lead"))),
        ],
        "arcade.tasks.run_games": [
            Table.objects.filter(due_at__isnull=False),
            Play.objects.filter(outcome=""),
            Round.objects.filter(paid_at=None, closes_at__lte=now),
            pools.due(),
        ],
        "arcade.tasks.seat_bots": [Table.objects.filter(due_at__isnull=False).exclude(bots_wanted="")],
        "game.progress.tasks.catch_up": [
            Result.objects.filter(counted=False),
            Prize.objects.filter(counted=False),
            settled_prizes(),
            Announcement.objects.filter(is_sent=False, send_at__lte=now),
        ],
        "wallet.tasks.settle": [
            Account.objects.filter(kind__in=[Kind.SPENT, Kind.FEES], balance__gt=0),
            Reward.objects.filter(unsettled_units__gt=0, held=False, due_at__lte=now),
            Batch.objects.filter(status=Batch.Status.SETTLED),
            Outgoing.objects.filter(is_open=True),
            Claim.objects.filter(due_at__lte=now),
        ],
    }


def idle_timers(*, now: datetime) -> set[str]:
    names, sql, parameters = _statement(connection.vendor)
    adapt = connection.ops.adapt_datetimefield_value
    with connection.cursor() as cursor:
        cursor.execute(
            sql, [adapt(now - each.span) if isinstance(each, Ago) else each for each in parameters]
        )
        return {name for name, has_work in zip(names, cursor.fetchone(), strict=True) if not has_work}


@cache
def _statement(vendor: str) -> tuple[list[str], str, list[Any]]:
    columns, parameters, signs = [], list[Any](), signs_of_work()
    for querysets in signs.values():
        compiled = [rows.order_by().values("pk").query.sql_with_params() for rows in querysets]
        columns.append(" OR ".join(f"EXISTS ({sql})" for sql, _ in compiled))
        parameters += [value for _, values in compiled for value in values]
    return list(signs), f"SELECT {', '.join(columns)}", parameters
