"""The names and cosmetic traits of wizards and items in the active language, from `art/traits.CODE.csv`."""

import csv
from functools import cache
from importlib.resources import files

from django.utils.translation import get_language

from race.art import Artwork


def name_of(artwork: Artwork) -> str:
    words = artwork.traits | artwork.name_words
    pattern = _translated("pattern", artwork.name_pattern)
    return pattern.format_map({group: _translated(group, word) for group, word in words.items()})


def traits_of(artwork: Artwork) -> dict[str, str]:
    return {_translated("trait", name): _translated(name, value) for name, value in artwork.traits.items()}


@cache
def translations(language: str) -> dict[tuple[str, str], str]:
    """By group and English. Empty for a language that has no file, such as English."""
    file = files("race.art") / f"traits.{language}.csv"
    if not file.is_file():
        return {}
    with file.open(encoding="utf-8") as lines:
        rows = csv.DictReader(line for line in lines if not line.startswith("#"))
        return {(row["group"], row["english"]): row["translation"] for row in rows}


def _translated(group: str, english: str) -> str:
    return translations(get_language()).get((group, english), english)
