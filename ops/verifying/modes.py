"""Each mode's check. One raises `Disagreement`, or returns the outcome in a sentence."""

from collections.abc import Callable, Iterable, Sequence
from importlib import import_module
from importlib.util import find_spec
from typing import Any

from rfc8785 import CanonicalizationError

import pools.verifying
import rooms.verifying
import rounds.verifying
from engine import record_format
from engine.rules import SharedRules
from engine.verifying import runs
from engine.verifying.reading import Disagreement, Unreadable, quoted
from engine.verifying.runs import Verifier

MODES: dict[str, Callable[[dict[str, Any], Verifier], str]] = {
    **dict.fromkeys(["solo", *runs.REPEATING_MODES], runs.solo),
    **dict.fromkeys(["duel", "multiplayer", "tournament", "tour"], rooms.verifying.match),
    "daily": rounds.verifying.daily_play,
    "daily_round": rounds.verifying.daily_round,
    "pool": pools.verifying.pool,
}
SHARED_MODES = dict.fromkeys(["duel", "multiplayer", "tournament", "tour"], rooms.verifying.shared_match)


def is_shared(game: Verifier) -> bool:
    return isinstance(game.rules, SharedRules)


def verifier_of(package: str) -> Verifier:
    """A game without a `verifying.py` has its rules in `rules.RULES`, and its folder's name as its key."""
    if find_spec(f"{package}.verifying") is None:
        return Verifier(package.rpartition(".")[2], import_module(f"{package}.rules").RULES)
    found: Verifier = import_module(f"{package}.verifying").VERIFIER
    return found


def check_chain(record: dict[str, Any], packages: Sequence[str], url: str, game: str | None) -> Iterable[str]:
    """For a verified record that has `chain`."""
    games = [verifier_of(package) for package in packages]
    return next((each for each in games if record["mode"] in each.modes), games[0]).check_chain(
        record, url, game
    )


def verify(record: Any, packages: Sequence[str]) -> str:
    """`packages` is the list of games. A record that names no game is of the first."""
    if not isinstance(record, dict) or record.get("format") != record_format.FORMAT:
        raise Unreadable(f'This is JSON, but not a record: it has no "format": "{record_format.FORMAT}".')
    if type(version := record.get("version")) is not int or version not in record_format.KNOWN_VERSIONS:
        raise Unreadable(f"The record has version {quoted(version)}; this program knows 1 and 2.")
    games = [verifier_of(package) for package in packages]
    key = record.get("game", games[0].key)
    named = next((game for game in games if game.key == key), None)
    if named is None:
        raise Unreadable(f"The record is of the game {quoted(key)}, which this program does not have.")
    checks = {mode: (check, named) for mode, check in (SHARED_MODES if is_shared(named) else MODES).items()}
    checks |= {mode: (check, game) for game in games for mode, check in game.modes.items()}
    if not isinstance(mode := record.get("mode"), str) or mode not in checks:
        raise Unreadable(f"The record has the mode {quoted(mode)}; this program knows {', '.join(checks)}.")
    check, game = checks[mode]
    outcome = check(record, game)
    # Last, since the checks above can say what is wrong, and this one only that something is.
    try:
        checksum = record_format.checksum(record)
    except CanonicalizationError:
        raise Disagreement("checksum: the record holds a number that no record can have.") from None
    if record.get("checksum") != checksum:
        raise Disagreement(
            "checksum: the game is a possible one, but a field was changed after it was written."
        )
    return outcome
