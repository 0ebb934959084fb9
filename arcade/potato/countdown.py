"""A table waits for its players' boards before it counts down, at its start and after a pause."""

from datetime import datetime, timedelta
from uuid import UUID

from django.db import transaction
from django.utils.translation import gettext as _

from arcade.potato import ending, log
from arcade.potato.models import Seat, Table
from arcade.rules import potato
from core import live
from game.outages import heartbeat
from game.runs import boards
from players import notifications
from players.models import Player

COUNTDOWN = timedelta(milliseconds=potato.COUNTDOWN_MS)
# Longer than any game. A player's call ends when they are out.
CALL_LASTS = timedelta(hours=1)


def players_left(table: Table) -> list[Player]:
    terms = log.terms_of(table)
    left = {terms.owners[hand] for hand in potato.hands_left(terms, log.read(table, terms))}
    return [seat.player for n, seat in enumerate(table.seats.select_related("player")) if n in left]


def wait_for_boards(table: Table, *, now: datetime) -> None:
    """The caller holds the table's lock."""
    table.seats.update(has_board=True)
    table.seats.filter(player__in=players_left(table)).update(has_board=False)
    if not _is_any_board_missing(table.pk):
        _begin(table, now)
        return
    table.up_since = now
    table.boards_by = table.due_at = now + boards.MAX_WAIT
    log.save(table)
    _announce(table, table.boards_by + COUNTDOWN, now)


def board_connected(*, table_id: UUID, player_id: int, now: datetime) -> None:
    Seat.objects.filter(table=table_id, player=player_id).update(has_board=True)
    if not _is_any_board_missing(table_id):
        begin_if_due(table_id=table_id, now=now)


@transaction.atomic
def begin_if_due(*, table_id: UUID, now: datetime) -> None:
    up_at = heartbeat.last_beat()  # Before the outages, which only a later beat can have recorded.
    table = log.lock(table_id)
    if table.boards_by is None:
        return
    outage_end = heartbeat.last_outage_end()
    if heartbeat.long_outages(since=table.up_since):  # Its players have left by now.
        ending.close(table, is_void=True, now=now)
    elif outage_end and outage_end > table.up_since:
        wait_for_boards(table, now=max(now, outage_end))
    elif not _is_any_board_missing(table_id) or (up_at and min(now, up_at) >= table.boards_by):
        _begin(table, now)


def _is_any_board_missing(table_id: UUID) -> bool:
    return Seat.objects.filter(table=table_id, has_board=False, player__bot=None).exists()


def _begin(table: Table, now: datetime) -> None:
    terms, game = log.terms_of(table), table.game
    state = log.read(table, terms)
    if state.is_paused:
        # Dated ahead, so that the rules' short break ends with a whole countdown.
        at_ms = max(state.at_ms, game.elapsed_ms(now) + potato.COUNTDOWN_MS - potato.BREAK_MS)
        state = log.append(table, terms, state, potato.Move(potato.Kind.RESUME, at_ms))
    else:
        game.started_at = now
        game.save(update_fields=["started_at"])
    # Nobody was playing until now, so an earlier outage harmed nobody.
    table.boards_by, table.up_since = None, now
    ending.follow(table, terms, state, now=now)
    _announce(table, game.instant(state.lands_ms), now)


def _announce(table: Table, lands_at: datetime, now: datetime) -> None:
    live.send_on_commit(table.group, {"type": "table.changed"})
    notifications.call(
        players_left(table),
        key=f"potato:{table.pk}",
        text=_("Your Hot Potato is resuming.") if table.moves.exists() else _("Your Hot Potato is starting."),
        page=table.get_absolute_url(),
        starts_at=lands_at,
        until=now + CALL_LASTS,
        now=now,
    )
