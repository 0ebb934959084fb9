"""What a browser may say on a run's socket. docs/protocol.md describes it."""

import json
import re
from dataclasses import dataclass

from django.utils.translation import gettext as _

from game import rules
from players.refusals import Refusal

# Also bounds nesting, far below what the JSON parser can take.
MAX_MESSAGE_CHARS = 256
FIELDS = {
    "ping": set[str](),
    "sync": set(),
    "ready": {"bytes"},
    "shuffle": {"turn"},
    "boost": {"turn"},
    "hint": {"turn"},
    "drop": {"turn", "top", "bottom"},
    "quit": set(),
}


@dataclass(frozen=True, slots=True)
class Command:
    type: str
    turn: int | None = None
    top: int | None = None
    bottom: int | None = None
    bytes: str = ""


def parse(text: str | None) -> Command:
    if text is None:
        raise _malformed(_("Messages are JSON text, not binary."))
    if len(text) > MAX_MESSAGE_CHARS:
        raise Refusal(_("A message has at most %d characters.") % MAX_MESSAGE_CHARS, code="too_large")
    try:
        message = json.loads(text)
    except ValueError:
        raise _malformed(_("That is not JSON.")) from None
    kind = message.get("type") if isinstance(message, dict) else None
    if not isinstance(kind, str) or kind not in FIELDS:
        raise _malformed(_("A message is an object whose type is one of: %s.") % ", ".join(FIELDS))
    if message.keys() != {"type", *FIELDS[kind]}:
        fields = ", ".join(["type", *sorted(FIELDS[kind])])
        raise _malformed(
            _("A %(kind)s has exactly these fields: %(fields)s.") % {"kind": kind, "fields": fields}
        )
    for name in FIELDS[kind]:
        _check(name, message[name])
    return Command(**message)


def _check(name: str, value: object) -> None:
    if name == "bytes":
        if not (isinstance(value, str) and re.fullmatch("[0-9a-fA-F]{32}", value)):
            raise _malformed(_("“bytes” is 32 hexadecimal digits."))
    elif type(value) is not int or value < 0:
        raise _malformed(_("“%s” is a whole number, 0 or more.") % name)
    elif name != "turn" and value >= rules.DECK_SIZE:
        raise _malformed(_("“%s” is a slot from 0 to 5.") % name)


def _malformed(message: str) -> Refusal:
    return Refusal(message, code="malformed")
