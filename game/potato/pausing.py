"""Staff's pause of a table. It goes on if staff say so in time, and is refunded otherwise."""

from datetime import datetime, timedelta
from uuid import UUID

from django.utils.translation import gettext as _

from core import deadlines, locks
from core.refusals import Refusal
from engine.models import Engagement
from engine.outages import heartbeat
from engine.rules import Move
from engine.runs import log
from engine.stakes import conflicts, engagements
from game.potato import rules
from game.potato.models import MAX_PAUSE, Pause
from players import notifications
from players.models import Player
from rooms import changes, closing, refereeing
from rooms.models import Room, Stop

PAUSE = "potato pause"  # the kind of its deadline
LOOK_EVERY = timedelta(seconds=2)
# From resuming until the potato lands, so that players can come back to their boards.
RETURN_MS = 20_000


def check_staff(table: Room, staff: Player) -> None:
    conflicts.check(staff, has_stake=table.seats.filter(player=staff).exists())


@locks.atomic
def pause(*, table_id: UUID, now: datetime) -> None:
    table = changes.lock(table_id)
    if table.event:
        raise Refusal(_("A match of an event cannot be paused. Stop it, and it is played again."))
    if table.is_waiting or table.awaits_seed or table.boards_by:
        raise Refusal(_("The game has not started yet."), code="not_started")
    if Pause.objects.filter(room=table).exists():
        raise Refusal(_("Staff have paused the game."), code="paused")
    if table.is_over or not _append(table, rules.Kind.PAUSE, table.game.elapsed_ms(now)):
        raise Refusal(_("This game is over."), code="over")
    Pause.objects.create(room=table, ends_at=now + MAX_PAUSE, outages_counted_at=now)
    deadlines.wake(PAUSE, table.pk, at=now + MAX_PAUSE)
    engagements.release(table.contest)
    notifications.end_calls(table.get_absolute_url())
    changes.save(table)


@locks.atomic
def resume(*, table_id: UUID, now: datetime) -> bool:
    """Call the players back. Return False if that has to wait until one of them has left another game.

    It waits only until the pause runs out. Otherwise a losing player could keep busy and get a refund.
    """
    table, paused = changes.lock(table_id), Pause.objects.filter(room=table_id).first()
    if table.is_over or paused is None:
        raise Refusal(_("This game is over.") if table.is_over else _("The game is not paused."))
    if _call_back(table, now, is_last_chance=False):
        return True
    paused.is_resuming = True
    paused.save()
    deadlines.wake(PAUSE, table.pk, at=now + LOOK_EVERY)
    page = table.get_absolute_url()
    notifications.call(
        _players_left(table),
        key=f"room:{table.pk}",
        text=lambda: _(
            "Start no other game. Your Hot Potato goes on once all are free, and at the latest in"
        ),
        page=page,
        until=paused.ends_at,
        now=now,
    )
    changes.save(table)
    return False


@locks.atomic
def step(table_id: str, now: datetime) -> datetime | None:
    until = heartbeat.up_until(now)
    table = changes.lock(UUID(table_id))
    paused = Pause.objects.filter(room=table).first()
    if paused is None or table.is_over:
        Pause.objects.filter(room=table).delete()
        return None
    paused.ends_at, paused.outages_counted_at = heartbeat.postpone(
        paused.ends_at, since=paused.outages_counted_at
    )
    paused.save()
    has_run_out = until >= paused.ends_at
    due_at = max(paused.ends_at, now + deadlines.SOON)
    if paused.is_resuming:
        return None if _call_back(table, now, is_last_chance=has_run_out) else min(due_at, now + LOOK_EVERY)
    if has_run_out:
        closing.close_if_over(room_id=table.pk, now=now, abort=Stop.PAUSED)
    return due_at


def _append(table: Room, kind: rules.Kind, at_ms: int) -> bool:
    """An explosion that comes before it stands. Return False if the game is over."""
    run = table.game.runs.all()[0]
    while True:
        stored = refereeing.write_server_moves(run, at_ms)
        if stored.state.state.winner is not None or table.game.cut_ms is not None:
            return False
        if log.append(run, stored, [Move(kind.value, max(at_ms, stored.at_ms))]):
            return True


def _players_left(table: Room) -> list[Player]:
    runs = list(table.game.runs.select_related("player").order_by("seat"))
    state = log.read_cached(runs[0]).state
    return [run.player for run in runs if run.player and state.hands_left(run.seat)]


def _call_back(table: Room, now: datetime, *, is_last_chance: bool) -> bool:
    players = _players_left(table)
    locks.take_players(*(player.pk for player in players))
    elsewhere = Engagement.objects.filter(player__in=players).exclude(contest=table.contest)
    if not is_last_chance and elsewhere.exists():
        return False
    # Dated ahead, so that the rules' short break ends with a whole countdown.
    lands_ms = table.game.elapsed_ms(now) + RETURN_MS
    if _append(table, rules.Kind.RESUME, lands_ms - rules.BREAK_MS):
        for player in players:
            Engagement.objects.get_or_create(player_id=player.pk, defaults={"contest": table.contest})
        notifications.call(
            players,
            key=f"room:{table.pk}",
            text=lambda: _("Your Hot Potato is resuming."),
            page=table.get_absolute_url(),
            starts_at=table.game.instant(lands_ms),
            until=now + timedelta(seconds=table.duration_s),
            now=now,
        )
    Pause.objects.filter(room=table).delete()
    changes.save(table)
    return True
