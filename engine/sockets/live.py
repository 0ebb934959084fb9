"""A log as one socket holds it: folded, and kept up to date with the stored one."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, ParamSpec, TypeVar

from channels.db import DatabaseSyncToAsync
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from core.refusals import Refusal
from engine.games import GameType
from engine.messages import Input, Message
from engine.models import Run
from engine.rules import CLOSE, QUIT, IllegalMove, Move, SharedRules
from engine.runs import log
from engine.sockets import writer

P = ParamSpec("P")
T = TypeVar("T")

LEAN_EVERY = 8

# Few enough to stay within the connection pool, and more than Channels' one, which a slow query stalls.
_database_threads = ThreadPoolExecutor(4, "socket-database")


async def in_database(function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    return await DatabaseSyncToAsync(function, thread_sensitive=False, executor=_database_threads)(
        *args, **kwargs
    )


class LiveLog:
    """Made on a database thread, for a game that has its seed. A spectator has no seat."""

    def __init__(self, run: Run, seat: int | None, duration_ms: int | None) -> None:
        self.run, self.seat, self.duration_ms = run, seat, duration_ms
        self.game_type = run.game.game_type
        self.is_shared = self.game_type.is_shared
        self.last_ms = min((ms for ms in (duration_ms, run.game.cut_ms) if ms is not None), default=None)
        self.log = log.read(run).lean()
        self._latest_ms = self.log.at_ms if self.log.length and not self.is_shared else None
        log.holders[run.log_id] = self

    def now_ms(self) -> int:
        """The game's time, negative before the start. It never runs backwards."""
        now_ms = self.run.game.elapsed_ms(timezone.now())
        self._latest_ms = max(now_ms, now_ms if self._latest_ms is None else self._latest_ms)
        return self._latest_ms

    def state_at(self, now_ms: int) -> Any:
        rules, stored = self.log.rules, self.log
        if self.last_ms is None or now_ms <= self.last_ms or stored.is_sealed:
            return rules.advance(stored.state, now_ms)
        return rules.apply(stored.state, Move(CLOSE, max(self.last_ms, stored.at_ms)))

    async def catch_up(self) -> bool:
        """Take in what others have appended. Return True if there was any."""
        known = self.log
        self.take(await in_database(log.read, self.run, known))
        return self.log.length > known.length

    def take(self, longer: log.Log) -> None:
        if longer.length > self.log.length and not self.is_shared:
            self._latest_ms = max(self.now_ms(), longer.at_ms)
        self.log = longer

    async def write_server_move(self) -> Move | None:
        """In a shared log, the entry that has come due, if this socket was the first to write it."""
        rules = self.log.rules
        if not isinstance(rules, SharedRules) or self.log.is_sealed or self.run.is_sealed:
            return None
        move = rules.server_move(self.log.state)
        last_ms = self.now_ms() if self.last_ms is None else min(self.now_ms(), self.last_ms)
        if move is None or move.at_ms > last_ms:
            return None
        if await self._write(move, self.log.plus(move)):
            return move
        await self.catch_up()
        return None

    async def play(self, command: Message) -> Move:
        """Stamp, judge and store a move. It counts only once this returns."""
        at_ms = self.now_ms()
        if at_ms < 0:
            raise not_started()
        if self.run.is_sealed or (self.last_ms is not None and at_ms > self.last_ms):
            raise self.refusal("over")
        state = self.state_at(at_ms)
        standing = self.log.rules.standing(state, self.seat or 0)
        if not (standing.playing or self.is_shared):
            raise self.refusal("over")
        is_stale = isinstance(command, Input) and command.turn != standing.turn
        if is_stale and not self.is_shared:
            raise self._out_of_turn()
        move = Move(command.type, at_ms, command.args) if isinstance(command, Input) else Move(QUIT, at_ms)
        if self.is_shared:
            move = self.game_type.complete(
                state, Move(move.kind, max(at_ms, self.log.at_ms), move.args, self.seat)
            )
        try:
            after = self.log.plus(move)
        except IllegalMove as illegal:
            raise self.refusal(illegal.foul) from None
        if not is_stale and await self._write(move, after):
            return move
        # A quit holds whatever others have done, and a move holds while its turn is the same.
        if await self.catch_up() and (move.kind == QUIT or (self.is_shared and self._is_turn(command))):
            return await self.play(command)
        raise self._out_of_turn()

    def _is_turn(self, command: Message) -> bool:
        return isinstance(command, Input) and command.turn == self.log.standing.turn

    def _out_of_turn(self) -> Refusal:
        words = _("That move was for another turn, so it was not made.")
        return Refusal(self.game_type.fouls.get("out_of_turn", words), code="out_of_turn")

    def refusal(self, foul: str) -> Refusal:
        return refusal_of(self.game_type, foul)

    async def _write(self, move: Move, after: log.Log) -> bool:
        row = writer.Row(*log.owners_of(self.run, move), self.log.length, move.kind, move.at_ms, move.args)
        if is_stored := await writer.write(row):
            self.log = after if after.length % LEAN_EVERY else after.lean()
        return is_stored


def refusal_of(game_type: GameType, foul: str) -> Refusal:
    words = _("This game is over.") if foul == "over" else _("The rules do not allow that move.")
    return Refusal(game_type.fouls.get(foul, words), code=foul)


def not_started() -> Refusal:
    return Refusal(_("The game has not started yet."), code="not_started")
