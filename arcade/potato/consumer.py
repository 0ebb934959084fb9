"""A socket to a table, for players and spectators. docs/arcade.md describes its messages."""

import asyncio
from dataclasses import replace
from datetime import datetime
from typing import Annotated, Any, Literal

from django.utils import timezone
from django.utils.translation import gettext as _
from pydantic import TypeAdapter

from arcade.potato import countdown, log, playing
from arcade.potato.models import Table
from arcade.rules import potato
from core import rates
from core.refusals import Refusal
from game import rules
from game.pictures import cards
from game.pictures.gallery import Gallery
from game.runs import boards, snapshots
from game.runs.consumer import CONNECT_RATE
from game.runs.live import in_database
from game.runs.messages import BY_TYPE, Message, Ping, Sync, Whole, parse
from game.runs.models import MILLISECOND
from game.runs.sockets import GuardedSocket


class Ready(Message):
    type: Literal["ready"]


class Shuffle(Message):
    type: Literal["shuffle"]
    turn: Whole


class Drop(Message):
    type: Literal["drop"]
    turn: Whole
    top: Whole
    bottom: Whole
    to: Whole


Command = Ping | Sync | Ready | Shuffle | Drop
MESSAGES = TypeAdapter[Command](Annotated[Command, BY_TYPE])


class TableConsumer(GuardedSocket):
    table: Table
    terms: potato.Terms
    gallery: Gallery
    state: potato.State
    seat: int | None
    player_ids: list[int]
    _counted_for: datetime | None = None  # the wait for boards that this one has answered
    _alarm: asyncio.Task[None] | None = None

    async def connect(self) -> None:
        await in_database(self._admit)
        await self.join(self.table.group)
        await self.refresh()

    async def disconnect(self, code: int) -> None:
        if self._alarm:
            self._alarm.cancel()

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        command, now = parse(MESSAGES, text_data), timezone.now()
        if command.type == "ping":
            await self.send_json({"type": "pong"})
        elif command.type == "sync":
            await self.refresh()
        elif command.type == "ready":
            if self._is_awaited:
                await self._report_board()
        elif self.seat is None:
            raise Refusal(playing.FOULS[potato.Foul.NO_POTATO], code=potato.Foul.NO_POTATO)
        else:
            await self._play(command, now)

    async def refresh(self) -> None:
        self.state = await in_database(self._read)
        await self.show()

    async def table_moved(self, event: dict[str, Any]) -> None:
        if self.table.boards_by:
            await self.refresh()
        elif event["state"]["turn"] > self.state.turn:
            self.state = potato.State(**event["state"] | {"out": tuple(event["state"]["out"])})
            await self.show()

    async def table_changed(self, event: dict[str, Any]) -> None:
        await self.refresh()

    async def table_landed(self, event: dict[str, Any]) -> None:
        await self.show()

    async def show(self) -> None:
        """Only the holder gets the deal, and nobody learns the holder before the potato lands."""
        if self.table.boards_by:
            await self._show_waiting(self.table.boards_by)
            return
        state, now_ms = self.state, self.table.game.elapsed_ms(timezone.now())
        is_live = state.is_burning and not self.table.is_over
        is_held = is_live and now_ms >= state.lands_ms
        snapshot = self._describe(now_ms) | {"holder": state.holder if is_held else None}
        is_own = self.terms.owners[state.holder] == self.seat
        if is_held and is_own:
            snapshot |= {
                "deal": "{}:{}:{}".format(*state.moment),
                "locked_ms": max(0, state.locked_until_ms - now_ms),
                "next_shuffle_ms": max(0, state.next_shuffle_ms - now_ms),
            }
            if self.terms.is_ordered:
                snapshot["to"] = potato.targets(self.terms, state)[0]
            await self._send_deal(snapshot)
        else:
            await self.send_json(snapshot)
        if is_live and self.seat is not None:
            level, attempt, shuffles = state.moment
            harder = (min(level + 1, self.terms.bank_size, rules.MAX_DIFFICULTY), 0, 0)
            snapshots.render_ahead(self.gallery, [state.moment, harder, (level, attempt, shuffles + 1)])
        if is_live and not is_held:
            self._wake_in(state.lands_ms - now_ms, "table.landed")

    @property
    def _is_awaited(self) -> bool:
        return self.seat is not None and self.table.boards_by not in (None, self._counted_for)

    async def _show_waiting(self, boards_by: datetime) -> None:
        links = await boards.prepare_pictures(self.gallery, self.state.moment) if self._is_awaited else None
        if links == []:
            await self._report_board()
            return
        left_ms = max(0, (boards_by - timezone.now()) // MILLISECOND) + potato.COUNTDOWN_MS
        waiting = {"holder": None, "lands_in_ms": left_ms, "burnt_ms": 0, "waits_for_boards": True}
        await self.send_json(self._describe(0) | waiting | ({"coming": links} if links else {}))
        self._wake_in(boards.CHECK_EVERY_MS, "table.changed")

    async def _report_board(self) -> None:
        assert self.seat is not None
        self._counted_for, player_id = self.table.boards_by, self.player_ids[self.seat]
        await in_database(
            countdown.board_connected, table_id=self.table.pk, player_id=player_id, now=timezone.now()
        )
        await self.refresh()

    def _describe(self, now_ms: int) -> dict[str, Any]:
        state = self.state
        found = None if state.found is None else self.gallery.order[state.found]
        return {
            "type": "state",
            "turn": state.turn,
            "is_paused": state.is_paused,
            "is_over": self.table.is_over,
            "winner": state.winner,
            "out": state.out,
            "passes": state.passes,
            "level": state.difficulty,
            "twin_chance": round(rules.twin_chance(state.difficulty), 4),
            "lands_in_ms": max(0, state.lands_ms - now_ms),
            "burnt_ms": max(0, now_ms - state.lands_ms),
            "limit_ms": potato.limit_ms(state.passes),
            "found": found and {"title": found.title, "author": found.author, "source_url": found.source_url},
        }

    async def _send_deal(self, snapshot: dict[str, Any]) -> None:
        if self.gallery.is_hotlinked:
            links = [picture.hotlink for picture in self.gallery.dealt(self.state.moment)]
            await self.send_json(snapshot | {"links": links})
        else:
            images = await cards.cache.fetch(self.gallery.cards(self.state.moment))
            await self.send(bytes_data=snapshots.with_cards(snapshot, images))

    async def _play(self, command: Shuffle | Drop, now: datetime) -> None:
        move = potato.Move(potato.Kind(command.type), 0, self.seat)
        if isinstance(command, Drop):
            move = replace(move, top=command.top, bottom=command.bottom, to=command.to)
        try:
            self.state = await in_database(
                playing.play, table_id=self.table.pk, move=move, turn=command.turn, now=now
            )
        except Refusal as refusal:
            await self.refuse(refusal)
            await self.refresh()
        else:
            await (self.refresh() if self.table.boards_by else self.show())

    def _admit(self) -> None:
        table = log.tables().filter(pk=self.scope["url_route"]["kwargs"]["table_id"]).first()
        if table is None or table.game.seed is None:
            raise Refusal(_("No such table is in play."), code="not_found")
        user_id, players = (
            getattr(self.scope["user"], "pk", None),
            list(table.seats.values_list("player", flat=True)),
        )
        if user_id and not rates.allow(CONNECT_RATE, "connect", str(user_id)):
            raise Refusal(_("Too many connections. Wait a minute."), code="too_fast")
        self.table, self.terms = table, log.terms_of(table)
        self.player_ids = players
        self.seat = players.index(user_id) if user_id in players else None
        self.gallery = Gallery(table.game.edition, self.terms.seed)

    def _read(self) -> potato.State:
        self.table = log.tables().get(pk=self.table.pk)
        return log.read(self.table, self.terms)

    def _wake_in(self, delay_ms: int, event: str) -> None:
        async def wake() -> None:
            await asyncio.sleep((delay_ms + 1) / 1000)
            await self.dispatch({"type": event})

        if self._alarm and self._alarm is not asyncio.current_task():
            self._alarm.cancel()
        self._alarm = asyncio.create_task(wake())
