"""A picture's credit, made fit to store and to show whatever its source wrote."""

import json
import re
import unicodedata
from contextlib import suppress

from django.core.exceptions import ValidationError
from django.core.validators import URLValidator
from django.utils.encoding import iri_to_uri
from django.utils.text import Truncator

from game.pictures.models import Picture

TEXTS = ("title", "description", "author", "licence")
LINKS = ("author_url", "source_url", "licence_url")
# The credit travels as JSON with the answer to a find, where one emoji takes twelve bytes.
MAX_JSON_BYTES = 1900

Credit = dict[str, str]

_UNPRINTABLE = re.compile(r"[\x00-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff\u200b\u202a-\u202e\u2066-\u2069\ufeff]")


def tidy(raw: Credit) -> Credit:
    """Every field of a credit, with long texts shortened and unusable links left empty."""
    credit = {field: Truncator(plain(raw.get(field, ""))).chars(_room(field)) for field in TEXTS}
    credit = {field: text[: _room(field)] for field, text in credit.items()}  # Truncator counts no accents.
    credit |= {field: web_link(raw.get(field, ""), field) for field in LINKS}
    while len(json.dumps(credit)) > MAX_JSON_BYTES:
        longest = max(TEXTS, key=lambda field: len(json.dumps(credit[field])))
        credit[longest] = credit[longest][:-2] + "…"
    return credit


def plain(text: str) -> str:
    """One line of text that any database takes and any terminal prints."""
    return " ".join(unicodedata.normalize("NFC", _UNPRINTABLE.sub("", text)).split())


def web_link(text: str, field: str) -> str:
    """The address if it is http or https and fits the picture's field, or else nothing."""
    link = iri_to_uri(plain(text))
    if link.lower().startswith("www."):
        link = f"https://{link}"
    with suppress(ValidationError):
        URLValidator(schemes=["http", "https"])(link)
        if len(link) <= _room(field):
            return link
    return ""


def _room(field: str) -> int:
    return next(column.max_length or 0 for column in Picture._meta.fields if column.name == field)
