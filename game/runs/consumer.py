"""A player's socket to their run. Each mode subclasses it to say how its games start and end."""

import asyncio
from abc import ABC, abstractmethod
from typing import Any, ClassVar
from uuid import UUID

from django.utils import timezone
from django.utils.translation import gettext as _

from core import rates
from core.live import send_on_commit
from core.refusals import Refusal
from game import rules
from game.metrics import MOVE_SECONDS
from game.owners import owner_of
from game.pictures import cards
from game.runs import commands, messages, snapshots
from game.runs.live import LiveRun, in_database, not_started
from game.runs.models import Run
from game.runs.sockets import GuardedSocket
from game.runs.starting import start_run

CONNECT_RATE = "60/minute"


def announce_change(run_id: UUID) -> None:
    """Tell the run's sockets, after the commit, that someone else has written to its log."""
    send_on_commit(_tabs_of(run_id), {"type": "run.changed", "sender": "", "hello": False})


def _tabs_of(run_id: UUID) -> str:
    return f"run.{run_id}"


class RunConsumer(GuardedSocket, ABC):
    modes: ClassVar[tuple[str, ...]]
    shows_coming_photos: ClassVar[bool] = False

    run: Run
    live: LiveRun | None = None
    last_ms: int | None = None  # where the game has a duration
    _alarm: asyncio.TimerHandle | None = None
    _waking: asyncio.Task[None] | None = None
    _has_other_tabs = False

    def on_admitted(self) -> None:
        """Runs on a database thread once `run` is known."""

    def on_shown(self, state: rules.RunState) -> None:
        """Runs on the event loop after the player was sent this state."""

    async def show_waiting(self) -> None:
        """The run's start is not fixed yet."""
        await self.send_json({"type": "state", "status": "waiting", "starts_in_ms": None})

    def on_ready(self, player_bytes: bytes) -> None:
        """Runs on a database thread when the browser has sent its share of the seed."""
        start_run(run_id=self.run.pk, player_bytes=player_bytes, now=timezone.now())

    @abstractmethod
    def on_over(self) -> bool:
        """Runs on a database thread when the run looks over. False if the stored log says otherwise."""

    @property
    def tabs(self) -> str:
        return _tabs_of(self.run.pk)

    async def connect(self) -> None:
        await in_database(self._admit)
        await self.join(self.tabs)
        await in_database(self.load)
        await self.show()
        await self._tell_other_tabs(hello=True)

    async def disconnect(self, code: int) -> None:
        if self._alarm:
            self._alarm.cancel()

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        command = messages.parse(commands.MESSAGES, text_data)
        match command:
            case messages.Ping():
                await self.send_json({"type": "pong"})
            case messages.Sync():
                await self.refresh()
            case commands.Ready():
                if self.live is None:
                    await in_database(self.on_ready, bytes.fromhex(command.bytes))
                await self.refresh()
                await self._tell_other_tabs()
            case _:
                with MOVE_SECONDS.time():
                    await self._play(command)

    async def refresh(self) -> None:
        await (self.live.catch_up() if self.live else in_database(self.load))
        await self.show()

    async def show(self) -> None:
        """Send the run as it is now, and wake up when time alone will next change it."""
        if self.live is None:
            await self.show_waiting()
            return
        now_ms = self.live.now_ms()
        state = self.live.state_at(now_ms)
        if now_ms < 0:
            snapshots.render_ahead(
                self.live.gallery, [snapshots.moment_of(state), *snapshots.next_moments(state)]
            )
            await self.send_json({"type": "state", "status": "waiting", "starts_in_ms": -now_ms})
            self.wake_in(-now_ms)
        elif state.ending is None:
            self.wake_in(self.live.next_change_ms(state) - now_ms)
            await self._send_deal(self.live, state)
        elif await in_database(self.on_over) or not await self.live.catch_up():
            await self.send_json(snapshots.describe(state, self.live.gallery, now_ms))
        else:
            await self.show()
            return
        self.on_shown(state)

    async def run_changed(self, event: dict[str, Any]) -> None:
        if event["sender"] == self.channel_name:
            return
        self._has_other_tabs |= bool(event["sender"])
        if event["hello"]:
            await self._tell_other_tabs()
        elif self.live is None:
            await self.refresh()
        elif await self.live.catch_up():
            await self.show()

    async def run_alarm(self, event: dict[str, Any]) -> None:
        await self.refresh()

    def _admit(self) -> None:
        owner = owner_of(self.scope["user"], self.scope["session"])
        run_id = self.scope["url_route"]["kwargs"]["run_id"]
        run = owner.runs.filter(pk=run_id, game__mode__in=self.modes).first()
        if run is None:
            raise Refusal(_("You have no such run."), code="not_found")
        if not rates.allow(CONNECT_RATE, "connect", str(run.player_id or run.guest)):
            raise Refusal(_("Too many connections. Wait a minute."), code="too_fast")
        self.run = run
        self.on_admitted()

    def load(self) -> None:
        runs = Run.objects.select_related("game__edition__bank").defer("game__edition__picture_ids")
        self.run = runs.get(pk=self.run.pk)
        if self.run.game.started_at:
            self.live = LiveRun(self.run, self.last_ms)

    async def _play(self, command: commands.Command) -> None:
        if self.live is None:
            raise not_started()
        try:
            await self.live.play(command)
        except Refusal as refusal:
            await self.refuse(refusal)
            await self.refresh()
        else:
            await self.show()
            await self._tell_other_tabs()

    async def _send_deal(self, live: LiveRun, state: rules.RunState) -> None:
        gallery, moment, coming = live.gallery, snapshots.moment_of(state), snapshots.next_moments(state)
        if gallery.is_hotlinked:
            links = {"links": [picture.hotlink for picture in gallery.dealt(moment)]}
            if self.shows_coming_photos:
                links["coming"] = sorted(
                    {picture.hotlink for each in coming for picture in gallery.dealt(each)}
                )
            await self.send_json(snapshots.describe(state, gallery, live.now_ms()) | links)
        else:
            images = await cards.cache.fetch(gallery.cards(moment))
            snapshot = snapshots.describe(state, gallery, live.now_ms())
            await self.send(bytes_data=snapshots.with_cards(snapshot, images))
            snapshots.render_ahead(gallery, coming)

    async def _tell_other_tabs(self, *, hello: bool = False) -> None:
        # A player nearly always has one tab, and then a move costs no broadcast.
        if hello or self._has_other_tabs:
            event = {"type": "run.changed", "sender": self.channel_name, "hello": hello}
            await self.channel_layer.group_send(self.tabs, event)

    def wake_in(self, delay_ms: int) -> None:
        def wake() -> None:
            self._waking = asyncio.create_task(self.dispatch({"type": "run.alarm"}))

        if self._alarm:
            self._alarm.cancel()
        self._alarm = asyncio.get_running_loop().call_later((delay_ms + 1) / 1000, wake)
