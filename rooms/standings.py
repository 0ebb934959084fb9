"""Scores and lives, live. A line is complete and numbered by its turn, so a lost one costs nothing."""

import asyncio
import time
from typing import Any
from uuid import UUID

from django.core.cache import cache
from django.db.models import OuterRef, QuerySet, Subquery
from django.utils import timezone

from core import live, prepared
from engine import watching
from engine.models import Game, LoggedMove, Run
from engine.outages import heartbeat
from engine.rules import Standing
from engine.runs import log
from rooms.models import Room

MAX_BOARDS = 4
GATHER_S = 0.5
# Rooms are served in bunches, which costs far less than waking up for each.
TOGETHER_S = 0.04

_gathered: dict[str, dict[int, dict[str, Any]]] = {}
_senders: set[asyncio.Task[None]] = set()


def line_of(seat: int, state: Standing) -> dict[str, Any]:
    return {
        "seat": seat,
        "turn": state.turn,
        "score": state.score,
        "lives": state.lives,
        "level": state.level,
        "playing": state.playing,
    }


def publish(room: Room, states: dict[int, Standing]) -> None:
    live.publish(room.topic, standings=[line_of(seat, state) for seat, state in states.items()])


def runs_of(game: Game) -> dict[Run, int]:
    """In seat order, each with the length of its own log."""
    runs = _runs_with_last_move(game.pk)
    for run in runs:
        run.game = game
    return {run: 0 if run.last is None else run.last + 1 for run in runs}


@prepared.objects("player__bot")
def _runs_with_last_move(game_id: int) -> QuerySet[Any]:
    last = LoggedMove.objects.filter(run=OuterRef("pk")).order_by("-number").values("number")[:1]
    return Run.objects.filter(game=game_id).annotate(last=Subquery(last)).order_by("seat")


@prepared.objects("game")
def _playing(room_id: UUID) -> QuerySet[Room]:
    return Room.objects.filter(pk=room_id, status=Room.Status.PLAYING)


def whole_news(room_id: UUID) -> dict[str, Any] | None:
    """For a socket that has just subscribed, and may have missed any line. None unless the match is on."""
    room = prepared.first(_playing(room_id))
    if room is None or room.game_type.is_shared:
        return None
    game = room.game
    now_ms = min(game.elapsed_ms(timezone.now() - log.GRACE), room.match.duration_ms)
    lines = [
        line_of(run.seat, log.read_cached(run, lean=True, at_least=length).at(now_ms).standing)
        for run, length in runs_of(game).items()
    ]
    return live.news(room.topic, standings=lines, ends_at=game.instant(room.match.duration_ms).isoformat())


def gather(topic: str, seat: int, state: Standing) -> None:
    """From a socket. However many players a room has, this process sends two messages a second for it."""
    if topic not in _gathered:
        sender = asyncio.create_task(_send_later(topic))
        _senders.add(sender)
        sender.add_done_callback(_senders.discard)
    _gathered.setdefault(topic, {})[seat] = line_of(seat, state)


async def _send_later(topic: str) -> None:
    try:
        await asyncio.sleep(GATHER_S - time.monotonic() % TOGETHER_S)
    finally:
        lines = list(_gathered.pop(topic).values())
    await live.send(live.topic_group(topic), live.news(topic, standings=lines))


def lines_of(room: Room) -> list[dict[str, Any]]:
    return list(cache.get_or_set(f"standings:{room.pk}", lambda: _lines(room), 1) or [])


def boards_of(room: Room) -> list[dict[str, Any]]:
    """For spectators: the leaders' boards, each with the seat that moved on it."""
    game, game_type, folds = room.game, room.game_type, _folds(room)
    horizon = watching.horizon(list(folds.values()))
    leaders = sorted(folds, key=lambda run: -folds[run].standing.score)[
        : 1 if game_type.is_shared else MAX_BOARDS
    ]
    return [
        {"seat": seen.move.seat if game_type.is_shared else run.seat, "move": seen.move}
        | game_type.watched_context(game, seen.state, seen.move)
        for run in sorted(leaders, key=lambda run: run.seat)
        if (seen := watching.glimpse(run, horizon))
    ]


def _lines(room: Room) -> list[dict[str, Any]]:
    return [
        line_of(run.seat, fold.rules.standing(fold.state, run.seat)) for run, fold in _folds(room).items()
    ]


def _folds(room: Room) -> dict[Run, log.Log]:
    """Not past the last heartbeat, since a pause may take back the time-outs after it."""
    game, runs = room.game, runs_of(room.game)
    if room.game_type.is_shared:
        return dict.fromkeys(runs, log.read_cached(next(iter(runs))))
    now_ms = min(game.elapsed_ms(heartbeat.up_until(timezone.now() - log.GRACE)), room.match.duration_ms)
    return {run: log.read_cached(run, lean=True, at_least=length).at(now_ms) for run, length in runs.items()}
