"""A run as one socket holds it: the folded log, kept level with the stored one."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import ParamSpec, TypeVar

from channels.db import DatabaseSyncToAsync
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from core.refusals import Refusal
from game import rules
from game.pictures.gallery import Gallery
from game.runs import log, writer
from game.runs.commands import Command, Drop, Quit
from game.runs.models import Run

P = ParamSpec("P")
T = TypeVar("T")

LEAN_EVERY = 8
FOULS = {
    rules.Foul.OVER: _("This run is over."),
    rules.Foul.LOCKED: _("After a wrong drop, moves are locked for a second."),
    rules.Foul.TOO_SOON: _("At most one shuffle every 250 ms."),
    rules.Foul.NO_POWER_UP: _("You have none of those left, or this game does not allow them."),
    rules.Foul.ALREADY_USED: _("One time boost for each try, and one hint for each deal."),
}

# Few enough to stay within the connection pool, and more than Channels' one, which a slow query stalls.
_database_threads = ThreadPoolExecutor(4, "socket-database")


async def in_database(function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    return await DatabaseSyncToAsync(function, thread_sensitive=False, executor=_database_threads)(
        *args, **kwargs
    )


class LiveRun:
    """Made on a database thread, for a run whose game has its seed."""

    def __init__(self, run: Run, last_ms: int | None = None) -> None:
        self.run = run
        self.last_ms = last_ms
        self.log = log.read(run).lean()
        self.gallery = Gallery(run.game.edition, run.terms.seed)
        self._latest_ms = self.log.state.at_ms if self.log.length else None
        log.holders[run.pk] = self

    def now_ms(self) -> int:
        """The run's time, negative before the start. It stands still if the machine's clock is set back."""
        now_ms = self.run.game.elapsed_ms(timezone.now())
        self._latest_ms = max(now_ms, now_ms if self._latest_ms is None else self._latest_ms)
        return self._latest_ms

    def state_at(self, now_ms: int) -> rules.RunState:
        if self.last_ms is None or now_ms <= self.last_ms:
            return rules.advance(self.log.state, now_ms)
        state = rules.advance(self.log.state, self.last_ms)
        return state if state.ending else state.ended(rules.Ending.CLOSED)

    def next_change_ms(self, state: rules.RunState) -> int:
        """When time alone will change the run."""
        deadline_ms = state.current.deadline_ms
        return deadline_ms if self.last_ms is None else min(deadline_ms, self.last_ms + 1)

    async def catch_up(self) -> bool:
        """Take in what others have appended, and say whether there was any."""
        known, self.log = self.log, await in_database(log.read, self.run, self.log)
        if self.log.length == known.length:
            return False
        self._latest_ms = max(self.now_ms(), self.log.state.at_ms)
        return True

    async def play(self, command: Command) -> None:
        """Stamp, judge and store a move. It counts only once this returns."""
        slots = (command.top, command.bottom) if isinstance(command, Drop) else ()
        move = rules.Move(rules.MoveKind(command.type), self.now_ms(), *slots)
        if move.at_ms < 0:
            raise not_started()
        state = self.state_at(move.at_ms)
        if state.ending:
            raise Refusal(FOULS[rules.Foul.OVER], code=rules.Foul.OVER)
        if not isinstance(command, Quit) and command.turn != state.turn:
            raise _out_of_turn()
        try:
            after = self.log.plus(move)
        except rules.IllegalMove as illegal:
            raise Refusal(FOULS[illegal.foul], code=illegal.foul) from None
        row = writer.Row(self.run.id, self.log.length, move.kind, move.at_ms, move.top, move.bottom)
        if await writer.write(row):
            self.log = after if after.length % LEAN_EVERY else after.lean()
        elif await self.catch_up() and isinstance(command, Quit):
            await self.play(command)  # A quit holds whatever the other tab has done.
        else:
            raise _out_of_turn()


def not_started() -> Refusal:
    return Refusal(_("The game has not started yet."), code="not_started")


def _out_of_turn() -> Refusal:
    return Refusal(_("That move was for another turn, so it was not made."), code="out_of_turn")
