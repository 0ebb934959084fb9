"""What a browser may say on a run's socket."""

from typing import Annotated, Literal

from pydantic import Field, TypeAdapter

from game import rules
from game.runs.messages import BY_TYPE, Message, Ping, SeedBytes, Sync, Whole

Slot = Annotated[int, Field(ge=0, lt=rules.DECK_SIZE)]


class Ready(Message):
    type: Literal["ready"]
    bytes: SeedBytes


class Quit(Message):
    type: Literal["quit"]


class Press(Message):
    type: Literal["shuffle", "boost", "hint"]
    turn: Whole


class Drop(Message):
    type: Literal["drop"]
    turn: Whole
    top: Slot
    bottom: Slot


Command = Quit | Press | Drop
MESSAGES = TypeAdapter[Ping | Sync | Ready | Command](Annotated[Ping | Sync | Ready | Command, BY_TYPE])
