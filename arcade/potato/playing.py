"""Every entry of a table's log is written here, under the table's lock."""

from dataclasses import replace
from datetime import datetime
from uuid import UUID

from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from arcade.potato import countdown, ending, log, minting, resuming
from arcade.potato.models import Seat, Table
from arcade.rules import potato
from arcade.rules.potato import Foul, Kind, Move, State
from core.refusals import Refusal
from game.outages import heartbeat
from game.stakes import conflicts
from game.timers import each_alone
from players.models import Player

FOULS = {
    Foul.OVER: _("This game is over."),
    Foul.PAUSED: _("Staff have paused the game."),
    Foul.NOT_PAUSED: _("The game is not paused."),
    Foul.NO_POTATO: _("You are not holding the potato."),
    Foul.NO_SUCH_HAND: _("There is no such hand."),
    Foul.HAND_IS_OUT: _("That hand is out. Pass to another."),
    Foul.OWN_HAND: _("Pass to another player’s hand, not to your own."),
    Foul.NOT_NEXT: _("At this table the potato follows a drawn order."),
    Foul.NO_SUCH_SLOT: _("A slot is from 0 to 5."),
    Foul.LOCKED: _("After a wrong drop, moves are locked for a second."),
    Foul.TOO_SOON: _("At most one shuffle every 250 ms."),
}


def play(*, table_id: UUID, move: Move, turn: int | None = None, now: datetime) -> State:
    """The move is stamped with `now`. An explosion that comes before it stands, even if it is refused."""
    with transaction.atomic():
        outcome = _play(log.lock(table_id), move, turn, now)
    if isinstance(outcome, Refusal):
        raise outcome
    return outcome


def pause(*, table_id: UUID, now: datetime) -> None:
    play(table_id=table_id, move=Move(Kind.PAUSE, 0), now=now)


@transaction.atomic
def stop(*, table_id: UUID, now: datetime) -> None:
    """For staff. Every ticket goes back."""
    table = log.lock(table_id)
    if table.is_over:
        raise Refusal(FOULS[Foul.OVER])
    if table.is_waiting:
        ending.refund(table, Table.Outcome.CANCELLED, now=now)
    else:
        ending.close(table, is_void=True, now=now)


def check_staff(table: Table, staff: Player) -> None:
    """Refuse to let staff pause, resume or stop a table at which they sit."""
    conflicts.check(staff, has_stake=table.seats.filter(player=staff).exists())


def referee_due(*, now: datetime) -> None:
    banned = Seat.objects.filter(player__is_active=False, table__status__in=Table.WAITING).values("table")
    due = Q(due_at__lte=now) | Q(pk__in=banned) | Q(status__in=Table.WAITING, host__is_active=False)
    if outage_end := heartbeat.last_outage_end():
        due |= Q(up_since__lt=outage_end)
    each_alone(log.tables().filter(due, due_at__isnull=False), lambda table: _look(table, outage_end, now))


def _look(table: Table, outage_end: datetime | None, now: datetime) -> None:
    if table.is_waiting:
        minting.move_on(table_id=table.pk, now=now)
        return
    if table.boards_by:
        countdown.begin_if_due(table_id=table.pk, now=now)
        return
    if table.status == Table.Status.PAUSED:
        resuming.end_pause_if_due(table_id=table.pk, now=now)
        return
    # Without the lock, since most looks find that the fuse burns on.
    state = log.read(table, log.terms_of(table))
    if table.game.elapsed_ms(now) >= state.explodes_ms or (outage_end and table.up_since < outage_end):
        burn(table_id=table.pk, now=now)


@transaction.atomic
def burn(*, table_id: UUID, now: datetime) -> None:
    table = log.lock(table_id)
    if table.status in Table.BURNING and not table.boards_by:
        _catch_up(table, log.terms_of(table), now)


def _play(table: Table, move: Move, turn: int | None, now: datetime) -> State | Refusal:
    if table.is_waiting or (table.boards_by and table.status != Table.Status.PAUSED):
        return Refusal(_("The game has not started yet."), code="not_started")
    if table.is_over:
        return Refusal(FOULS[Foul.OVER], code=Foul.OVER)
    terms = log.terms_of(table)
    state = _catch_up(table, terms, now)
    if state is None:
        return Refusal(FOULS[Foul.OVER], code=Foul.OVER)
    move = replace(move, at_ms=max(table.game.elapsed_ms(now), state.at_ms))
    if terms.is_ordered and move.kind is Kind.DROP and state.winner is None:
        move = replace(move, to=potato.targets(terms, state)[0])
    try:
        potato.apply(terms, state, move)
    except potato.IllegalMove as illegal:
        return Refusal(FOULS[illegal.foul], code=illegal.foul)
    if turn not in (None, state.turn):
        return Refusal(_("That move was for another turn, so it was not made."), code="out_of_turn")
    state = log.append(table, terms, state, move)
    if move.kind is Kind.PAUSE:
        ending.follow(table, terms, state, now=now)
    return state


def _catch_up(table: Table, terms: potato.Terms, now: datetime) -> State | None:
    """Log the explosions up to now, or up to an outage. None if the table has ended by either."""
    state = before = log.read(table, terms)
    while due := potato.explosion(state, table.game.elapsed_ms(now)):
        if heartbeat.was_down(table.up_since, table.game.instant(due.at_ms), now=now):
            break
        state = log.append(table, terms, state, due)
    if state.is_burning and heartbeat.was_down(table.up_since, now, now=now):
        ending.close(table, is_void=True, now=now)
        return None
    if state != before or state.winner is not None:
        ending.follow(table, terms, state, now=now)
    return None if table.is_over else state
