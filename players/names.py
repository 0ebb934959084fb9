"""What a player may be called."""

import re

from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

SHORTEST, LONGEST = 3, 20
RULE = _("3 to 20 letters, digits, _ or -. Other players see it.")
TAKEN = _("That name is taken. Try another.")
TOO_ALIKE = _("That looks too much like another player’s name. Try another.")
# In this order, and after lower-casing: a capital I is an l to the eye.
LOOK_ALIKES = {"_": "", "-": "", "0": "o", "1": "l", "i": "l", "5": "s", "rn": "m", "vv": "w"}
RESERVED = frozenset(
    {"admin", "administrator", "anonymous", "bot", "finditfirst", "guest", "moderator"}
    | {"official", "operator", "root", "staff", "support", "system", "you"}
    | {"easybot", "mediumbot", "hardbot", "explayer"}
)
# Names that the site gives, before their number. They are stored in English.
NUMBERED = {
    "Easy bot": _("Easy bot %s"),
    "Medium bot": _("Medium bot %s"),
    "Hard bot": _("Hard bot %s"),
    "Player": _("Player %s"),
    "Ex-player": _("Ex-player %s"),
}


def shown_name(name: str) -> str:
    """The name in the active language if the site gave it, such as "Easy bot 3". Any other as it is."""
    kind, __, number = name.rpartition(" ")
    return NUMBERED[kind] % number if kind in NUMBERED else name


def validate_name(name: str) -> None:
    # ASCII only: other alphabets hold look-alikes of these letters, and SQLite cannot fold their case.
    if not re.fullmatch(r"[A-Za-z0-9_-]*", name):
        raise ValidationError(_("Use only the letters A to Z, digits, _ and -, with no spaces."))
    if not SHORTEST <= len(name) <= LONGEST:
        raise ValidationError(
            _("A name has 3 to 20 characters. This one has %(count)d."), params={"count": len(name)}
        )


def validate_not_reserved(name: str) -> None:
    """Keep out names that would pass for the site's own, such as Admin_2."""
    readings = (name, re.sub(r"\d", "", name), name.rstrip("0123456789_-"))
    if {re.sub(r"\d", "", likeness(each)) for each in readings} & set(map(likeness, RESERVED)):
        raise ValidationError(_("That name is reserved. Try another."))


def likeness(name: str) -> str:
    """The same for names that a reader could take for one another, such as Otter and 0tter_."""
    name = name.lower()
    for written, read in LOOK_ALIKES.items():
        name = name.replace(written, read)
    return name
