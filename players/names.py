"""What a player may be called."""

import re

from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

SHORTEST, LONGEST = 3, 20
RULE = _("3 to 20 letters, digits, _ or -. Other players see it.")
TAKEN = _("That name is taken. Try another.")
RESERVED = frozenset(
    {"admin", "administrator", "anonymous", "bot", "finditfirst", "guest", "moderator"}
    | {"official", "operator", "root", "staff", "support", "system", "you"}
)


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
    if re.sub(r"[-_\d]", "", name.lower()) in RESERVED:
        raise ValidationError(_("That name is reserved. Try another."))
