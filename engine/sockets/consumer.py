"""A socket to a log. Each format subclasses it to say who may connect, and how its games start and end."""

import asyncio
import time
from abc import ABC, abstractmethod
from collections.abc import Sequence
from datetime import datetime
from functools import cache, reduce
from typing import Any, ClassVar, Literal

from django.utils import timezone
from django.utils.translation import gettext as _
from pydantic import TypeAdapter

from core import rates
from core.refusals import Refusal
from engine import messages
from engine.games import GameType, Screen
from engine.metrics import MOVE_SECONDS
from engine.models import MILLISECOND, Game, Run
from engine.outages import heartbeat, pausing
from engine.owners import owner_of
from engine.rules import Fold, Move, SharedRules, Standing
from engine.runs import log
from engine.sockets.guarded import GuardedSocket
from engine.sockets.live import LiveLog, in_database, not_started

CONNECT_RATE = "60/minute"
LISTEN_EVERY_MS = 1000
# A deal that is this late pauses its game. One that is still owed this near the pause's end renews it.
MAX_DEAL_WAIT_MS = 750
WAITING = {"type": "state", "status": "waiting"}


class Ready(messages.Message):
    type: Literal["ready"]
    bytes: messages.SeedBytes


class BoardReady(messages.Message):
    """A shared log's seed is fixed before its sockets open."""

    type: Literal["ready"]


class Quit(messages.Message):
    type: Literal["quit"]


@cache
def _messages_of(game_type: GameType) -> TypeAdapter[Any]:
    own: tuple[type[messages.Message], ...] = (Ready, Quit)
    if isinstance(rules := game_type.rules, SharedRules):
        own = (BoardReady, Quit) if rules.takes_quit else (BoardReady,)
    return messages.one_of(messages.Ping, messages.Sync, *own, *game_type.inputs)


class RunConsumer(GuardedSocket, ABC):
    modes: ClassVar[Sequence[str]]
    run: Run
    seat: int | None
    screen: Screen
    live: LiveLog | None = None
    duration_ms: int | None = None
    _alarm: asyncio.TimerHandle | None = None
    _waking: asyncio.Task[None] | None = None
    _preparing: asyncio.Task[list[str]] | None = None
    _has_other_tabs = False
    _has_shown = False
    _outage_end: datetime | None = None  # the latest that the game's clock, as it was loaded, allows for

    def admit(self) -> None:
        """Set `run` and `seat`, or refuse. Runs on a database thread."""
        owner = owner_of(self.scope["user"], self.scope["session"])
        run = owner.run(self.scope["url_route"]["kwargs"]["run_id"])
        if run is None or run.game.mode not in self.modes or not run.game.game_type.has_mode(run.game.mode):
            raise Refusal(_("You have no such run."), code="not_found")
        check_connect_rate(run.player_id or run.guest)
        self.run, self.seat = run, run.seat

    def load(self) -> None:
        """Read the game again. Runs on a database thread."""
        self._outage_end = heartbeat.pulse.outage_end
        self.run.game, self._preparing = self.read_game(), None
        if self.run.game.started_at:
            if self.live is None:
                self.screen = self.run.game.game_type.screen(self.run.game)
            self.live = LiveLog(self.run, self.seat, self.duration_ms)

    def read_game(self) -> Game:
        return Game.objects.get(pk=self.run.game_id)

    @property
    def has_begun(self) -> bool:
        """Return True once the game's start is fixed."""
        return self.live is not None

    async def show_waiting(self) -> None:
        await self.send_json(WAITING | {"starts_in_ms": None})

    @abstractmethod
    def on_ready(self, player_bytes: bytes) -> None:
        """Runs on a database thread when the browser has said `ready` before the start."""

    @abstractmethod
    def on_over(self) -> None:
        """Runs on a database thread when the run looks over."""

    def on_early_quit(self) -> None:
        """Runs on a database thread when the player quits a game whose start is not fixed."""
        raise not_started()

    def on_shown(self, standing: Standing) -> None:
        """Runs on the event loop after the player was sent this state."""

    async def connect(self) -> None:
        await in_database(self.admit)
        await self.join(self.run.group)
        await in_database(self.load)
        await self.show()
        self._has_shown = True
        if not self.run.game.game_type.is_shared:
            await self._greet_other_tabs(is_answer=False)

    async def disconnect(self, code: int) -> None:
        if self._alarm:
            self._alarm.cancel()

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        command = messages.parse(_messages_of(self.run.game.game_type), text_data)
        match command:
            case Quit() if not self.has_begun:
                await in_database(self.on_early_quit)
                await self._tell_others({"type": "clock.changed"})
                await self.refresh()
            case messages.Input() | Quit():
                began = time.perf_counter()
                try:
                    await self._play(command)
                finally:
                    MOVE_SECONDS.observe(time.perf_counter() - began)
            case messages.Ping():
                await self.send_json({"type": "pong"})
            case messages.Sync():
                await self.refresh()
            case Ready() | BoardReady():
                if not self.has_begun:
                    await in_database(self.on_ready, bytes.fromhex(getattr(command, "bytes", "")))
                    if self._has_other_tabs:
                        await self._tell_others({"type": "clock.changed"})
                await self.refresh()

    async def refresh(self) -> None:
        await (self.live.catch_up() if self.live and self.has_begun else in_database(self.load))
        await self.show()

    async def show(self) -> None:
        """Send the state as it is now, and wake up when time alone will next change it."""
        paused_ms = await self._paused_ms()
        if self.live is None or not self.has_begun:
            await self.show_waiting()
            return
        live = self.live
        if paused_ms and not (live.log.is_sealed or live.run.is_sealed):
            await self._show_pause(live, paused_ms)
        elif (now_ms := live.now_ms()) < 0:
            self._prepare_deal(live)
            await self.send_waiting({"starts_in_ms": -now_ms})
            self.wake_in(-now_ms, "run.start")
        else:
            await self._write_server_moves(live)
            await self._show_board(live)

    async def send_waiting(self, fields: dict[str, Any]) -> None:
        assert self.live is not None
        now_ms = max(0, self.live.now_ms())
        await self.send(self.screen.waiting_frame(self.live.log.state, now_ms, WAITING | fields))

    async def log_moved(self, event: dict[str, Any]) -> None:
        live = self.live
        if event["sender"] == self.channel_name or (
            live and event["number"] + len(event["moves"]) <= live.log.length
        ):
            return
        if live and self.has_begun and event["number"] == live.log.length:
            live.take(reduce(Fold.plus, (Move(*move) for move in event["moves"]), live.log))
            await self.show()
        else:
            await self.refresh()

    async def clock_changed(self, event: dict[str, Any]) -> None:
        if event.get("sender") != self.channel_name:
            await in_database(self.load)
            await self.show()

    async def tab_opened(self, event: dict[str, Any]) -> None:
        if event["sender"] == self.channel_name:
            return
        self._has_other_tabs = True
        if not event["is_answer"]:
            await self._greet_other_tabs(is_answer=True)
        elif self.live and await self.live.catch_up():
            await self.show()

    async def run_alarm(self, event: dict[str, Any]) -> None:
        await self.refresh()

    async def run_start(self, event: dict[str, Any]) -> None:
        """With no query, so that the players of a match get their first deals together."""
        await self.show()

    def wake_in(self, delay_ms: int, event_type: str = "run.alarm") -> None:
        def wake() -> None:
            self._waking = asyncio.create_task(self.dispatch({"type": event_type}))

        if self._alarm:
            self._alarm.cancel()
        self._alarm = asyncio.get_running_loop().call_later((delay_ms + 1) / 1000, wake)

    async def _paused_ms(self) -> int:
        """How long the game is still paused. While an outage lasts, the least that it will be."""
        now, pulse = timezone.now(), heartbeat.pulse
        if not pulse.is_fresh(now):
            pulse = await in_database(heartbeat.listen)
        if pulse.is_silent(now):
            return pausing.TIME_TO_RETURN // MILLISECOND
        has_missed_a_pause = pulse.delays_ms.get(self.run.game_id, 0) > self.run.game.delay_ms
        if pulse.outage_end != self._outage_end or has_missed_a_pause:
            await in_database(self.load)
        return self.run.game.paused_for_ms(now)

    async def _show_pause(self, live: LiveLog, paused_ms: int) -> None:
        is_owed = self._prepare_deal(live)
        if is_owed and paused_ms <= MAX_DEAL_WAIT_MS:
            await self._pause_for_deal(live.now_ms())
            return
        await self.send_waiting({"starts_in_ms": paused_ms, "paused": True})
        if heartbeat.pulse.is_silent(timezone.now()):
            self.wake_in(LISTEN_EVERY_MS)
        elif is_owed:
            self.wake_in(paused_ms - MAX_DEAL_WAIT_MS)
        else:
            self.wake_in(paused_ms)

    def _prepare_deal(self, live: LiveLog) -> bool:
        """Have the deal made ready while the board is hidden. Return True while that goes on."""
        state = live.state_at(now_ms := max(0, live.now_ms()))
        if live.run.game.cut_ms is not None or self.screen.is_ready(state, self.seat, now_ms):
            return False
        self._preparing = self._preparing or asyncio.create_task(self.screen.prepare(state))
        return not self._preparing.done()

    async def _is_deal_late(self, live: LiveLog, state: Any, owed_ms: int) -> bool:
        preparing = asyncio.create_task(self.screen.prepare(state))
        while not preparing.done():
            if self.screen.is_ready(state, self.seat, owed_ms):
                return False
            if live.now_ms() - owed_ms >= MAX_DEAL_WAIT_MS:
                return True
            await asyncio.wait([preparing], timeout=0.05)
        preparing.result()
        return False

    async def _pause_for_deal(self, owed_ms: int) -> None:
        await in_database(pausing.wait_for_deal, self.run.game_id, owed_ms=owed_ms)
        await in_database(self.load)
        await self.show()

    async def _show_board(self, live: LiveLog) -> None:
        now_ms = live.now_ms()
        state = live.state_at(now_ms)
        standing = live.log.rules.standing(state, self.seat or 0)
        is_over = live.log.is_sealed or live.run.is_sealed
        if not (is_over or standing.playing or live.is_shared):
            await in_database(self.on_over)
            if await live.catch_up():  # Its closing entry, or another tab's move that has saved it.
                await self._show_board(live)
                return
            is_over = True
        # A new socket or a second tab may be asking for a deal that its player has seen.
        is_new_deal = self._has_shown and not self._has_other_tabs
        is_owed = is_new_deal and not (is_over or self.screen.is_ready(state, self.seat, now_ms))
        if is_owed and await self._is_deal_late(live, state, now_ms):
            await self._pause_for_deal(now_ms)
            return
        extra: dict[str, Any] = {"type": "state", "status": "over" if is_over else "playing"}
        if live.duration_ms is not None:
            extra["ends_in_ms"] = max(0, live.duration_ms - now_ms)
        if live.run.game.ghost:
            extra["at_ms"] = now_ms
        changes_ms = [self.screen.next_change_ms(state, now_ms), live.last_ms and live.last_ms + 1]
        if not is_over and (coming_ms := [ms for ms in changes_ms if ms is not None and ms > now_ms]):
            self.wake_in(min(coming_ms) - now_ms)
        frame = await self.screen.frame(state, self.seat, live.now_ms, extra)
        await (self.send(frame) if isinstance(frame, str) else self.send(bytes_data=frame))
        self.on_shown(standing)

    async def _play(self, command: messages.Message) -> None:
        paused_ms = await self._paused_ms()
        if self.live is None or not self.has_begun:
            raise not_started()
        if paused_ms:
            await self.refuse(Refusal(_("The game is paused. It goes on in a moment."), code="not_started"))
            await self.show()
            return
        live = self.live
        await self._write_server_moves(live)
        try:
            move = await live.play(command)
        except Refusal as refusal:
            await self.refuse(refusal)
            await self.refresh()
            return
        # A player nearly always has one tab, and then a move costs no broadcast.
        if live.is_shared or self._has_other_tabs:
            await self._tell_others(log.news_of(live.log.length - 1, [move]))
        await self.show()

    async def _write_server_moves(self, live: LiveLog) -> None:
        """A step would write them too, but only after the next heartbeat."""
        while live.is_shared and self.seat is not None and (move := await live.write_server_move()):
            await self._tell_others(log.news_of(live.log.length - 1, [move]))

    async def _greet_other_tabs(self, *, is_answer: bool) -> None:
        await self._tell_others({"type": "tab.opened", "is_answer": is_answer})

    async def _tell_others(self, event: dict[str, Any]) -> None:
        await self.channel_layer.group_send(self.run.group, event | {"sender": self.channel_name})


def check_connect_rate(who: object) -> None:
    if not rates.allow(CONNECT_RATE, "connect", str(who)):
        raise Refusal(_("Too many connections. Wait a minute."), code="too_fast")
