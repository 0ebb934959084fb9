"""What the demo's bots write. It goes on the chain in English, and is translated where it is shown."""

import re

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from players.names import shown_name

# A title and a description.
GRANTS = (
    (
        gettext_noop("A rematch for %s"),
        gettext_noop("It was **so close**. A small grant pays for one more try."),
    ),
    (
        gettext_noop("Practice tickets for %s"),
        gettext_noop("Sharper opponents make better games for everyone."),
    ),
    (gettext_noop("A thank-you to %s"), gettext_noop("For always being ready, at any hour.")),
)
GRANT_NUMBER = gettext_noop("Grant number %s.")
REASON_FOR = gettext_noop("The Fund can spare this.")
REASON_AGAINST = gettext_noop("Too much of the Fund at once.")


def translated(text: str) -> str:
    """Translate a title, description or reason that is wholly the demo's. Return any other as it is."""
    if text in (REASON_FOR, REASON_AGAINST):
        return _(text)
    for title, description in GRANTS:
        if found := re.fullmatch(re.escape(title) % r"(\w+ bot \d+)", text):
            return _(title) % shown_name(found[1])
        if found := re.fullmatch(re.escape(f"{description}\n\n{GRANT_NUMBER}") % r"(\d+)", text):
            return f"{_(description)}\n\n{_(GRANT_NUMBER) % found[1]}"
    return text
