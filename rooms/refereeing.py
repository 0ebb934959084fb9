"""The timer's round over the rooms that are due."""

import logging
from datetime import datetime
from uuid import UUID

from django.db.models import F, Q
from django.db.models.functions import Least

from game import rules
from game.outages import heartbeat
from game.runs import log
from game.stakes import engagements
from rooms import closing, standings, starting, verdict
from rooms.models import Room

logger = logging.getLogger(__name__)


def poke(room_id: UUID, *, now: datetime) -> None:
    """A run has stopped, which may decide the match."""
    playing = Room.objects.filter(pk=room_id, status=Room.Status.PLAYING)
    playing.update(due_at=Least("due_at", now), pokes=F("pokes") + 1)


def referee_due(*, now: datetime) -> None:
    due = Q(due_at__lte=now - log.GRACE)
    if outage_end := heartbeat.last_outage_end():
        due |= Q(status__in=Room.WAITING, outages_counted_at__lt=outage_end)
        due |= Q(status=Room.Status.PLAYING, game__started_at__lt=outage_end)
    rooms = Room.objects.filter(due, due_at__isnull=False).select_related("game__edition")
    for room in list(rooms.defer("game__edition__picture_ids").order_by("due_at")):
        try:
            if room.is_waiting:
                starting.lapse_if_due(room_id=room.pk, now=now)
            else:
                _look(room, now)
        except Exception:
            logger.exception("Room %s could not be refereed. The others go on.", room.pk)


def _look(room: Room, now: datetime) -> None:
    """Without any lock, since most looks find that the match goes on. It stays a moment behind the moves."""
    game, until_ms = room.game, room.game.elapsed_ms(now - log.GRACE)
    runs = list(game.runs.order_by("seat"))
    states = [rules.advance(log.read_cached(run, lean=True).state, until_ms) for run in runs]
    playing = [(run, state) for run, state in zip(runs, states, strict=True) if state.ending is None]
    any_find_may_end_it = len(playing) <= (0 if room.plays_on else room.places)
    is_decided = (any_find_may_end_it or until_ms >= room.match.duration_ms) and verdict.decide(
        [log.read_cached(run).state for run in runs], room.match, until_ms
    )
    may_be_over = is_decided or heartbeat.was_down(game.instant(0), game.instant(until_ms), now=now)
    if may_be_over and closing.close_if_over(room_id=room.pk, now=now):
        return
    last_ms = until_ms if any_find_may_end_it else room.match.duration_ms
    due_at = min([game.instant(last_ms), *(log.next_look(*each, until_ms) for each in playing)])
    Room.objects.filter(pk=room.pk, status=Room.Status.PLAYING, pokes=room.pokes).update(due_at=due_at)
    if stopped := [
        run.player_id for run, state in zip(runs, states, strict=True) if state.ending and run.player_id
    ]:
        engagements.release(room.get_absolute_url(), player_ids=stopped)
    standings.publish(room, dict(enumerate(states)))
