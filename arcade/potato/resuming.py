"""The end of a table's pause: it goes on if staff have said so, and is refunded otherwise."""

from datetime import datetime, timedelta
from uuid import UUID

from django.db import transaction
from django.utils.translation import gettext as _

from arcade.potato import countdown, ending, log
from arcade.potato.models import Table
from core.refusals import Refusal
from game.outages import heartbeat
from game.stakes.models import Engagement
from players import notifications
from wallet.ledger import books

LOOK_EVERY = timedelta(seconds=2)


@transaction.atomic
def resume(*, table_id: UUID, now: datetime) -> bool:
    """Call the players back. Return False if that has to wait until one of them has left another game.

    It waits only until the pause runs out. Otherwise a losing player could keep busy and get a refund.
    """
    table = log.lock(table_id)
    if table.status != Table.Status.PAUSED:
        raise Refusal(_("This game is over.") if table.is_over else _("The game is not paused."))
    if table.boards_by or _call_back(table, now, is_last_chance=False):
        return True
    table.is_resuming, table.due_at = True, now + LOOK_EVERY
    log.save(table)
    notifications.call(
        countdown.players_left(table),
        key=f"potato:{table.pk}",
        text=_("Start no other game. Your Hot Potato goes on once all are free, and at the latest in"),
        page=table.get_absolute_url(),
        until=table.deadline,
        now=now,
    )
    return False


@transaction.atomic
def end_pause_if_due(*, table_id: UUID, now: datetime) -> None:
    up_at = heartbeat.last_beat()  # Before the outages, which only a later beat can have recorded.
    table = log.lock(table_id)
    if table.status != Table.Status.PAUSED or table.boards_by or up_at is None:
        return
    if heartbeat.long_outages(since=table.up_since):  # Its players have left, so staff choose a new time.
        table.is_resuming = False
        notifications.end_calls(table.get_absolute_url())
    table.deadline, table.up_since = heartbeat.postpone(table.deadline, since=table.up_since)
    has_run_out = min(now, up_at) >= table.deadline
    if table.is_resuming and _call_back(table, now, is_last_chance=has_run_out):
        return
    if has_run_out and not table.is_resuming:
        ending.close(table, is_void=True, void_as=Table.Outcome.EXPIRED, now=now)
        return
    table.due_at = min(table.deadline, now + LOOK_EVERY) if table.is_resuming else table.deadline
    log.save(table)


def _call_back(table: Table, now: datetime, *, is_last_chance: bool) -> bool:
    books.lock()
    players, page = countdown.players_left(table), table.get_absolute_url()
    if not is_last_chance and Engagement.objects.filter(player__in=players).exclude(page=page).exists():
        return False
    for player in players:
        Engagement.objects.get_or_create(player_id=player.pk, defaults={"page": page})
    table.is_resuming = False
    countdown.wait_for_boards(table, now=now)
    return True
