"""The timer's round over the rooms that are due."""

from datetime import datetime
from uuid import UUID

from django.db.models import F, Q
from django.db.models.functions import Least

from game import rules
from game.models import Run
from game.outages import heartbeat
from game.runs import log
from game.stakes import engagements
from game.timers import each_alone
from players import notifications
from rooms import closing, countdown, joining, standings, starting, verdict
from rooms.models import Room, Stop


def poke(room_id: UUID, *, now: datetime) -> None:
    """A run has stopped, which may decide the match."""
    playing = Room.objects.filter(pk=room_id, status=Room.Status.PLAYING)
    playing.update(due_at=Least("due_at", now), pokes=F("pokes") + 1)


def referee_due(*, now: datetime) -> None:
    joining.remove_banned(now=now)
    due = Q(due_at__lte=now - log.GRACE)
    if outage_end := heartbeat.last_outage_end():
        due |= Q(status__in=Room.WAITING, outages_counted_at__lt=outage_end)
        due |= Q(status=Room.Status.PLAYING, game__started_at__lt=outage_end)
    found = Room.objects.filter(due, due_at__isnull=False).select_related("game__edition")
    rooms = {room.pk: room for room in found.defer("game__edition__picture_ids").order_by("due_at")}
    games = [room.game for room in rooms.values() if not (room.is_waiting or room.boards_by)]
    runs = standings.runs_of(games)
    any_outage = bool(games) and heartbeat.was_down(
        min(game.instant(0) for game in games), now - log.GRACE, now=now
    )

    def referee(room_id: UUID) -> None:
        room = rooms[room_id]
        if _has_lost_its_players(room):
            closing.close_if_over(room_id=room.pk, now=now, abort=Stop.OUTAGE)
        elif room.is_waiting:
            starting.lapse_if_due(room_id=room.pk, now=now)
        elif room.boards_by:
            countdown.begin_if_due(room_id=room.pk, now=now)
        else:
            _look(room, runs[room.game_id], bool(any_outage), now)

    each_alone(rooms, referee, what="Room")


def _has_lost_its_players(room: Room) -> bool:
    """Whoever waited in a room before a long outage has left. An event calls its own matches again."""
    has_not_begun = room.is_waiting or room.boards_by is not None
    return has_not_begun and not room.event_page and bool(heartbeat.long_outages(since=room.created_at))


def _look(room: Room, runs: dict[Run, int], any_outage: bool, now: datetime) -> None:
    """Without any lock, since most looks find that the match goes on. It stays a moment behind the moves."""
    game, until_ms = room.game, room.game.elapsed_ms(now - log.GRACE)
    logs = [log.read_cached(run, lean=True, at_least=length) for run, length in runs.items()]
    states = [rules.advance(each.state, until_ms) for each in logs]
    playing = [(run, state) for run, state in zip(runs, states, strict=True) if state.ending is None]
    any_find_may_end_it = len(playing) <= (0 if room.plays_on else room.places)
    is_decided = (any_find_may_end_it or until_ms >= room.match.duration_ms) and verdict.decide(
        [log.read_cached(run).state for run in runs], room.match, until_ms
    )
    may_be_over = is_decided or (
        any_outage and heartbeat.was_down(game.instant(0), game.instant(until_ms), now=now)
    )
    if may_be_over and closing.close_if_over(room_id=room.pk, now=now):
        return
    last_ms = until_ms if any_find_may_end_it else room.match.duration_ms
    due_at = min([game.instant(last_ms), *(log.next_look(*each, until_ms) for each in playing)])
    Room.objects.filter(pk=room.pk, status=Room.Status.PLAYING, pokes=room.pokes).update(due_at=due_at)
    if stopped := [
        run.player_id for run, state in zip(runs, states, strict=True) if state.ending and run.player_id
    ]:
        engagements.release(room.get_absolute_url(), player_ids=stopped)
        notifications.end_calls(room.get_absolute_url(), player_ids=stopped)
    standings.publish(room, dict(enumerate(states)))
