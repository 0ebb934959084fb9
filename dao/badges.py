"""The contract words a badge in English, for good. The site shows it in the reader's language."""

import re
from base64 import b64decode, b64encode

from django.utils.formats import number_format
from django.utils.html import escape
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext, pgettext_lazy

# All the words of contracts/src/BadgeArt.sol, but its description.
WORDS = {
    "Bronze": pgettext_lazy("badge", "Bronze"),
    "Silver": pgettext_lazy("badge", "Silver"),
    "Gold": pgettext_lazy("badge", "Gold"),
    "Diamond": pgettext_lazy("badge", "Diamond"),
    "Legend": pgettext_lazy("badge", "Legend"),
    "win": pgettext_lazy("badge", "win"),
    "wins": pgettext_lazy("badge", "wins"),
    "Rank": pgettext_lazy("badge", "Rank"),
    "Wins": _("Wins"),
    "Best score": _("Best score"),
}
SVG_TEXT = re.compile(r"(?<=>)[^<>]+(?=</text>)")


def translated_text(text: object) -> str:
    """A badge's name, a trait, or a line of its picture. Any other text is returned as it is."""
    text = str(text)
    if found := re.fullmatch(r"(\w+) Winner", text):
        return pgettext("badge", "%s Winner") % translated_text(found[1])
    if found := re.fullmatch(r"Best (\d[\d,]*)", text):
        points = int(found[1].replace(",", ""))
        return pgettext("badge", "Best %s") % number_format(points, force_grouping=True)
    return str(WORDS.get(text, text))


def translated_picture(data_url: str) -> str:
    head, comma, content = data_url.partition(",")
    svg = SVG_TEXT.sub(lambda found: escape(translated_text(found[0])), b64decode(content).decode())
    return head + comma + b64encode(svg.encode()).decode()
