"""Scores and lives, live. A line is complete and numbered by its turn, so a lost one costs nothing."""

import asyncio
import time
from typing import Any
from uuid import UUID

from django.core.cache import cache
from django.db.models import OuterRef, Subquery
from django.utils import timezone

from core import live
from engine.models import Game, LoggedMove, Run
from engine.rules import Standing
from engine.runs import log
from rooms.models import Room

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
    last = LoggedMove.objects.filter(run=OuterRef("pk")).order_by("-number").values("number")[:1]
    runs = game.runs.select_related("player__bot").annotate(last=Subquery(last)).order_by("seat")
    return {run: 0 if run.last is None else run.last + 1 for run in runs}


def whole_news(room_id: UUID) -> dict[str, Any] | None:
    """For a socket that has just subscribed, and may have missed any line. None unless the match is on."""
    rooms = Room.objects.select_related("game")
    if (
        room := rooms.filter(pk=room_id, status=Room.Status.PLAYING).first()
    ) is None or room.game_type.is_shared:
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


def for_spectators(room: Room) -> dict[str, Any]:
    """Each seat's line, and the game's highlights."""
    found: dict[str, Any] = cache.get_or_set(f"standings:{room.pk}", lambda: _read(room), 1)  # type: ignore[assignment]
    return found


def _read(room: Room) -> dict[str, Any]:
    game = room.game
    now_ms = min(game.elapsed_ms(timezone.now() - log.GRACE), room.match.duration_ms)
    folds = [log.read_cached(run).at(now_ms) for run in game.runs.order_by("seat")]
    lines = [line_of(seat, fold.standing) for seat, fold in enumerate(folds)]
    return {"lines": lines, "highlights": room.game_type.highlights(game, folds)}
