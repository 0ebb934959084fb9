"""The built-in pictures' titles and categories in other languages, from `builtin.CODE.csv`."""

import csv
from functools import cache
from importlib.resources import files

from django.utils.translation import get_language


def translations() -> dict[str, dict[str, str]]:
    """By picture key, in the active language. Empty for a language that has no file, such as English."""
    return _read(get_language())


@cache
def _read(language: str) -> dict[str, dict[str, str]]:
    file = files("game.pictures") / f"builtin.{language}.csv"
    if not file.is_file():
        return {}
    with file.open(encoding="utf-8") as lines:
        return {row["key"]: row for row in csv.DictReader(line for line in lines if not line.startswith("#"))}
