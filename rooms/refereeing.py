"""A room's step."""

from datetime import datetime, timedelta
from uuid import UUID

from core import deadlines, live
from engine import contests
from engine.bots import playing
from engine.models import MATCH_MODES, Run
from engine.outages import heartbeat
from engine.rules import SharedRules, Standing
from engine.runs import log
from engine.stakes import engagements
from engine.ticks import chunks
from players import notifications
from rooms import bots, closing, countdown, joining, leavers, standings, starting, verdict
from rooms.models import Room, Stop
from rooms.reading import room_with_game

# The time of a shared log's next entry may be a secret, so it is never stored as a deadline.
WATCH_EVERY = timedelta(milliseconds=500)
PLAY_TICKS_EVERY = timedelta(seconds=2)
REST = timedelta(seconds=5)


def step(room_id: UUID, now: datetime, *, game_key: str | None = None) -> datetime | None:
    """A deadline that names a game which the host has since changed is dropped. The new game has its own."""
    up_at = heartbeat.up_until(now)
    room = room_with_game(room_id)
    if room.is_over or game_key not in (None, room.game_key):
        return None
    if room.is_waiting or room.boards_by or room.awaits_seed:
        due_at = _wait(room, now)
    elif room.game_type.is_shared:
        due_at = _watch_shared(room, up_at, now)
    else:
        due_at = _watch(room, min(up_at, now - log.GRACE), now)
    return due_at and max(due_at, now + deadlines.SOON)


def poke(room: Room, *, now: datetime) -> None:
    """A run has stopped, which may decide the match."""
    contests.wake(room.contest, at=now + log.GRACE)


def write_server_moves(run: Run, until_ms: int) -> log.Log:
    """Append the entries of a shared log that are due by then, and return the log."""
    while True:
        stored = log.read_cached(run)
        assert isinstance(stored.rules, SharedRules)
        move = None if stored.is_sealed else stored.rules.server_move(stored.state)
        if move is None or move.at_ms > min(
            until_ms, until_ms if run.game.cut_ms is None else run.game.cut_ms
        ):
            return stored
        log.append(run, stored, [move])


def _wait(room: Room, now: datetime) -> datetime | None:
    if _has_lost_its_players(room):
        closing.close_if_over(room_id=room.pk, now=now, abort=Stop.OUTAGE)
        return None
    if room.awaits_seed:
        return now + REST
    bots_at = None
    if room.is_waiting:
        joining.remove_banned(room_id=room.pk, now=now)
        bots_at = bots.get_ready(room, now=now)
        starting.lapse_if_due(room_id=room.pk, now=now)
    else:
        countdown.begin_if_due(room_id=room.pk, now=now)
    room = room_with_game(room.pk)
    opens_at = room.opens_at if room.opens_at and room.opens_at > now else None
    if room.opens_at and not opens_at:
        live.publish(room.topic)
        if not room.is_private:
            live.publish("lobby")
    return room.due_at and min(filter(None, [room.due_at, bots_at, opens_at]))


def _has_lost_its_players(room: Room) -> bool:
    """Whoever waited in a room before a long outage has left. An event calls its own matches again."""
    seated_at = room.seats.values_list("stake__created_at", flat=True).first()
    return bool(seated_at and heartbeat.long_outages(since=max(seated_at, room.created_at)))


def _watch(room: Room, until: datetime, now: datetime) -> datetime | None:
    """Without any lock, since most looks find that the match goes on. It stays a moment behind the moves."""
    game, duration_ms, runs = room.game, room.match.duration_ms, standings.runs_of(room.game)
    played = playing.play(list(runs), last_ms=duration_ms, now=now)
    until_ms = game.elapsed_ms(until)
    folds = [
        log.read_cached(run, lean=True, at_least=None if run.seat in played.moved else length).at(until_ms)
        for run, length in runs.items()
    ]
    going = [fold for fold in folds if fold.standing.playing]
    any_move_may_end_it = len(going) <= (0 if room.plays_on else room.places)
    may_be_over = game.cut_ms is not None or (
        (any_move_may_end_it or until_ms >= duration_ms)
        and verdict.decide([log.read_cached(run) for run in runs], room.match, until_ms)
    )
    if may_be_over and closing.close_if_over(room_id=room.pk, now=now):
        return None
    _follow(room, dict(zip(runs, (fold.standing for fold in folds), strict=True)))
    standings.publish(room, {seat: fold.standing for seat, fold in enumerate(folds)})
    looks_ms = [until_ms + 250 if any_move_may_end_it else duration_ms, until_ms + playing.MAX_REST_MS]
    looks_ms += [ms for fold in going if (ms := fold.rules.next_look(fold.state, until_ms)) is not None]
    looks_ms += [fold.at_ms for fold in folds if not fold.standing.playing and fold.at_ms > until_ms]
    return min(filter(None, [game.instant(min(looks_ms)) + log.GRACE, played.due_at]))


def _watch_shared(room: Room, up_at: datetime, now: datetime) -> datetime | None:
    game, runs = room.game, list(standings.runs_of(room.game))
    stored = _bring_up_to_date(runs, up_at, now)
    rules = stored.rules
    assert isinstance(rules, SharedRules)
    is_decided = rules.places(stored.state) is not None
    seats = {run: rules.standing(stored.state, run.seat) for run in runs}
    leavers.note(room, seats, now=now)
    if (is_decided or game.cut_ms is not None) and closing.close_if_over(room_id=room.pk, now=now):
        return None
    _follow(room, seats)
    if room.mode in MATCH_MODES:
        standings.publish(room, {run.seat: standing for run, standing in seats.items()})
    if is_decided or rules.server_move(stored.state):
        return now + WATCH_EVERY
    is_unattended = room.game_type.is_ticked and not chunks.is_leased(game.pk, now)
    return now + (PLAY_TICKS_EVERY if is_unattended else REST)


def _bring_up_to_date(runs: list[Run], up_at: datetime, now: datetime) -> log.Log:
    """Append what bots and the server have to, and return the shared log."""
    game, length = runs[0].game, None
    if game.game_type.is_ticked:
        chunks.play_unattended(runs, up_at, now=now)
        return log.read_cached(runs[0])
    while length != (stored := log.read_cached(runs[0])).length:
        length = stored.length
        playing.play(runs, last_ms=None, now=now)
        write_server_moves(runs[0], game.elapsed_ms(up_at))
    return stored


def _follow(room: Room, seats: dict[Run, Standing]) -> None:
    """Free the players who have stopped, and tell the others of a pause's new end."""
    page, game = room.get_absolute_url(), room.game
    if stopped := [run.player_id for run, standing in seats.items() if standing.ending and run.player_id]:
        engagements.release(room.contest, player_ids=stopped)
        notifications.end_calls(page, player_ids=stopped)
    if game.pauses and room.outages_counted_at < (resumes_at := game.instant(game.pauses[-1][0] + 1)):
        Room.objects.filter(pk=room.pk).update(outages_counted_at=resumes_at)
        ends_at = game.instant(room.match.duration_ms)
        notifications.extend_calls(page, until=ends_at)
        live.publish(room.topic, standings=[], ends_at=ends_at.isoformat())
