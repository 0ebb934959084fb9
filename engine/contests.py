"""A format says who plays and who is paid, and a contest is one instance of a format.

Prizes, holds, engagements and deadlines name their contest as "KIND:GAME:ID". Each format's app registers a
`Format` when it is ready, and that is all that the engine knows of it.
"""

from datetime import datetime
from typing import TYPE_CHECKING, NamedTuple

from django.dispatch import Signal

from core import deadlines, locks

if TYPE_CHECKING:
    from django.db.models import QuerySet

    from engine.models import Payout, Prize
    from players.models import Player
    from wallet.models import Stake

# Each is sent inside the transaction, with `now`.
room_ended = Signal()  # room
figures_changed = Signal()  # a result or a prize is new or has changed


class Contest(NamedTuple):
    kind: str
    game_key: str
    id: str

    @classmethod
    def parse(cls, name: str) -> "Contest":
        return cls(*name.split(":"))

    def __str__(self) -> str:
        return ":".join(self)


class Format:
    kind: str
    level = locks.Level.GAME
    keeps_its_pot = False  # what nobody wins stays for the next contest

    def page(self, contest: Contest) -> str:
        raise NotImplementedError

    def step(self, contest: Contest, now: datetime) -> datetime | None:
        """Do what is due, and return the next deadline."""
        raise NotImplementedError

    def lock(self, contest: Contest) -> None:
        locks.take(self.level, str(contest))

    def has_stake(self, player: "Player", contest: Contest) -> bool:
        """Return True if the player has a stake of this format, other than a seat, in any contest."""
        return False

    def may_chat(self, player: "Player", contest: Contest) -> bool:
        """Return True if the player may read and write in the contest's chat."""
        return False

    def are_rivals(self, player: "Player", other: "Player") -> bool:
        """Return True if both are in one unfinished contest, also between its games."""
        return False

    def may_owe(self, player: "Player") -> bool:
        """Return True if the player may yet win something without having tickets in escrow."""
        return False

    def finished_stakes(self) -> "QuerySet[Stake] | None":
        """The stakes of its finished contests, none of which may still be in escrow."""
        return None

    def may_gain(self, player: "Player", payout: "Payout") -> bool:
        """Return True if voiding a prize of this payout may pay a player who is not in its ranking."""
        return False

    def return_unwon(self, payout: "Payout", units: int, *, now: datetime) -> int:
        """Nobody is left to win these units of its pot. Pay back what sponsors gave, and return the sum."""
        return 0

    def on_prize_changed(self, prize: "Prize", *, now: datetime) -> None:
        """Staff have held, released or voided the prize."""


FORMATS: dict[str, Format] = {}


def register(kind: Format) -> None:
    FORMATS[kind.kind] = kind
    deadlines.register(kind.kind, lambda key, now: kind.step(Contest.parse(key), now))


def name(kind: str, game_key: str, contest_id: object = "") -> str:
    return f"{kind}:{game_key}:{contest_id}"


def format_of(contest: str) -> Format:
    return FORMATS[Contest.parse(contest).kind]


def page(contest: str) -> str:
    return format_of(contest).page(Contest.parse(contest)) if contest else ""


def lock(contest: str) -> None:
    format_of(contest).lock(Contest.parse(contest))


def wake(contest: str, *, at: datetime) -> None:
    deadlines.wake(Contest.parse(contest).kind, contest, at=at)
