"""A ticked game in its holder's memory: the state, the inputs that wait, and what is not yet stored."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from engine.rules import AWAY, BACK, TICK, IllegalMove, Move, TickedRules

# A browser that has said nothing for this long has lost its connection. It pings every second.
SILENCE_MS = 2500
MAX_EARLY_MS = 2000
MAX_WAITING = 32  # for each seat


class Input(NamedTuple):
    turn: int  # the tick that it is meant for
    kind: str
    args: Mapping[str, int]


class Table:
    def __init__(self, rules: TickedRules[Any], state: Any, seats: int) -> None:
        self.rules, self.state, self.seats = rules, state, range(seats)
        self.at_ms = rules.standing(state).at_ms
        self.heard = [0] * seats  # the turn of each seat's latest input that has been judged
        self._waiting: list[list[Input]] = [[] for _ in self.seats]
        # Those who were playing get time to find this holder.
        self._heard_ms = {seat: self.at_ms for seat in self.seats if rules.is_steered(state, seat)}
        self._unstored: list[Move] = []
        self._stored_ms = self.at_ms

    @property
    def turn(self) -> int:
        return self.at_ms // self.rules.tick_ms

    @property
    def is_over(self) -> bool:
        return self.rules.places(self.state) is not None

    @property
    def stopped(self) -> list[int]:
        return [seat for seat in self.seats if not self.rules.standing(self.state, seat).playing]

    def hear(self, seat: int, given: Input | None) -> str:
        """Note a sign of life, and keep any input for its tick. Return its foul, if it has one already."""
        self._heard_ms[seat] = self.at_ms
        if given is None:
            return ""
        if given.turn * self.rules.tick_ms > self.at_ms + MAX_EARLY_MS:
            return "too_early"
        if len(self._waiting[seat]) >= MAX_WAITING:
            return "too_many"
        self._waiting[seat].append(given)
        return ""

    def tick(self) -> list[tuple[int, str]]:
        """Play one tick and its inputs, late ones included. Return each refused input's seat and foul."""
        self.at_ms += self.rules.tick_ms
        self.state, fouls = self.rules.apply(self.state, Move(TICK, self.at_ms)), []
        # Each seat goes first in its turn, as two may want the same thing.
        for seat in ((self.turn + each) % len(self.seats) for each in self.seats):
            self._follow_connection(seat)
            if waiting := self._waiting[seat]:
                self._waiting[seat] = [each for each in waiting if each.turn > self.turn]
                for given in (each for each in waiting if each.turn <= self.turn):
                    self.heard[seat] = max(self.heard[seat], given.turn)
                    if foul := self._play(Move(given.kind, self.at_ms, given.args, seat)):
                        fouls.append((seat, foul))
        return fouls

    def cut_chunk(self) -> list[Move]:
        """The entries since the last chunk, which bring a fold up to this tick."""
        chunk, self._unstored = self._unstored, []
        if self.at_ms > (chunk[-1].at_ms if chunk else self._stored_ms):
            chunk.append(Move(TICK, self.at_ms))
        self._stored_ms = self.at_ms
        return chunk

    def _follow_connection(self, seat: int) -> None:
        if seat not in self._heard_ms:
            return
        if self.at_ms - self._heard_ms[seat] > SILENCE_MS:
            del self._heard_ms[seat]
            if self.rules.is_steered(self.state, seat):
                self._play(Move(AWAY, self.at_ms, {}, seat))
        elif self.rules.is_away(self.state, seat):
            self._play(Move(BACK, self.at_ms, {}, seat))

    def _play(self, move: Move) -> str:
        try:
            self.state = self.rules.apply(self.state, move)
        except IllegalMove as illegal:
            return illegal.foul
        self._unstored.append(move)
        return ""
