"""Scores and lives, live. A line is complete and numbered by its turn, so a lost one costs nothing."""

import asyncio
import time
from collections import defaultdict
from typing import Any
from uuid import UUID

from django.core.cache import cache
from django.db.models import OuterRef, Subquery
from django.utils import timezone

from core import live
from game import rules
from game.models import Game, LoggedMove, Run
from game.pictures.gallery import Gallery
from game.runs import log
from rooms.models import Room

GATHER_S = 0.5
# Rooms are served in bunches, which costs far less than waking up for each.
TOGETHER_S = 0.04

_gathered: dict[str, dict[int, dict[str, Any]]] = {}
_senders: set[asyncio.Task[None]] = set()


def line_of(seat: int, state: rules.RunState) -> dict[str, Any]:
    return {
        "seat": seat,
        "turn": state.turn,
        "score": state.score,
        "lives": state.lives,
        "level": state.current.difficulty,
        "playing": state.ending is None,
    }


def publish(room: Room, states: dict[int, rules.RunState]) -> None:
    live.publish(room.topic, standings=[line_of(seat, state) for seat, state in states.items()])


def runs_of(games: list[Game]) -> dict[int, dict[Run, int]]:
    """By game and in seat order, each with the length of its log."""
    by_id, found = {game.pk: game for game in games}, defaultdict[int, dict[Run, int]](dict)
    last = LoggedMove.objects.filter(run=OuterRef("pk")).order_by("-number").values("number")[:1]
    for run in Run.objects.filter(game__in=games).annotate(last=Subquery(last)).order_by("seat"):
        run.game = by_id[run.game_id]
        found[run.game_id][run] = 0 if run.last is None else run.last + 1
    return found


def whole_news(room_id: UUID) -> dict[str, Any] | None:
    """For a socket that has just subscribed, and may have missed any line. None unless the match is on."""
    rooms = Room.objects.select_related("game__edition").defer("game__edition__picture_ids")
    if (room := rooms.filter(pk=room_id, status=Room.Status.PLAYING).first()) is None:
        return None
    game = room.game
    now_ms = min(game.elapsed_ms(timezone.now() - log.GRACE), room.match.duration_ms)
    lines = [
        line_of(run.seat, rules.advance(log.read_cached(run, lean=True, at_least=length).state, now_ms))
        for run, length in runs_of([game])[game.pk].items()
    ]
    return live.news(room.topic, standings=lines, ends_at=game.instant(room.match.duration_ms).isoformat())


def gather(topic: str, seat: int, state: rules.RunState) -> None:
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
    """Each seat's line, and the latest finds at levels that every player has left behind."""
    found: dict[str, Any] = cache.get_or_set(f"standings:{room.pk}", lambda: _read(room), 1)  # type: ignore[assignment]
    return found


def _read(room: Room) -> dict[str, Any]:
    game = room.game
    now_ms = min(game.elapsed_ms(timezone.now() - log.GRACE), room.match.duration_ms)
    states = [rules.advance(log.read_cached(run).state, now_ms) for run in game.runs.order_by("seat")]
    slowest = min((state.current.difficulty for state in states if state.ending is None), default=0)
    finds = [
        (each.difficulty, seat, each.found, each.elapsed_ms)
        for seat, state in enumerate(states)
        for each in state.tries
        if each.found is not None and each.difficulty < slowest
    ]
    order = Gallery(game.edition, states[0].terms.seed).order
    return {
        "lines": [line_of(seat, state) for seat, state in enumerate(states)],
        "finds": [
            {"level": level, "seat": seat, "picture": order[found], "elapsed_ms": elapsed_ms}
            for level, seat, found, elapsed_ms in sorted(finds, reverse=True)[:8]
        ],
    }
