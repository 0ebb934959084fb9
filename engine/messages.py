"""Reading what a browser says on any socket. docs/protocol.md describes the messages."""

from functools import reduce
from operator import or_
from typing import Annotated, Any, Literal, TypeVar

from django.utils.translation import gettext as _
from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError

from core.refusals import Refusal

# Also bounds nesting, far below what the JSON parser can take.
MAX_MESSAGE_CHARS = 256

Whole = Annotated[int, Field(ge=0)]
SeedBytes = Annotated[str, Field(pattern="^[0-9a-fA-F]{32}$")]
BY_TYPE = Field(discriminator="type")
M = TypeVar("M")


class Message(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid", frozen=True)


class Ping(Message):
    type: Literal["ping"]


class Sync(Message):
    type: Literal["sync"]


class Input(Message):
    """A move of a game. Its `type` is the move's kind, and its other fields are whole numbers."""

    type: str
    turn: Whole

    @property
    def args(self) -> dict[str, int]:
        return {name: value for name, value in self if name not in ("type", "turn")}


def one_of(*kinds: type[Message]) -> TypeAdapter[Any]:
    return TypeAdapter(Annotated[reduce(or_, kinds), BY_TYPE])  # type: ignore[arg-type]


def parse(messages: TypeAdapter[M], text: str | None) -> M:
    """`text` is None for a binary frame."""
    if text and len(text) > MAX_MESSAGE_CHARS:
        raise Refusal(_("A message has at most %d characters.") % MAX_MESSAGE_CHARS, code="too_large")
    try:
        return messages.validate_json(text or "")
    except ValidationError as error:
        first = error.errors()[0]
        problem = ": ".join([*map(str, first["loc"]), first["msg"]])
        raise Refusal(_("That is not a message of this socket (%s).") % problem, code="malformed") from None
