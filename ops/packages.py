"""The games that are installed as packages of their own. See docs/adding-a-game.md."""

import os
import re
from collections.abc import Sequence
from importlib.util import find_spec

from django.core.exceptions import ImproperlyConfigured

PACKAGE = re.compile(r"([A-Za-z_]\w*\.)*[a-z][a-z0-9_]{0,19}", re.ASCII)


def added_games(built_in: Sequence[str]) -> list[str]:
    """Those that `FIF_GAMES` names. The last part of a package's name is its game's key."""
    named = dict.fromkeys(os.environ.get("FIF_GAMES", "").replace(",", " ").split())
    added = [package for package in named if package not in built_in]
    keys = [package.rpartition(".")[2] for package in [*built_in, *added]]
    for package in added:
        if not PACKAGE.fullmatch(package):
            problem = "is not the name that Python imports, ending in up to 20 small letters, digits or _"
        elif keys.count(package.rpartition(".")[2]) > 1:
            problem = "has the same key as another game"
        elif not _has_plugin(package):
            problem = "is not installed, or has no plugin.py"
        else:
            continue
        raise ImproperlyConfigured(f"FIF_GAMES: {package} {problem}.")
    return added


def _has_plugin(package: str) -> bool:
    try:
        return find_spec(f"{package}.plugin") is not None
    except ModuleNotFoundError:
        return False
