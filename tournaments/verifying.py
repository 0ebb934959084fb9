"""A tournament's or tour's record, against the records of its matches."""

import hashlib
import json
from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from engine import record_format
from engine.verifying.reading import Disagreement, Unreadable, agree, quoted, read, shaped
from tournaments import pots, redrawing
from tournaments.record_shapes import Event, Match, Tournament

FORMAT = "find-it-first/event"
VERSIONS = (1, 2, 3)
HAS_DRAWS = 3  # from this version on


def is_event(content: Any) -> bool:
    return isinstance(content, dict) and content.get("format") == FORMAT


def hash_of(record: dict[str, Any]) -> str:
    """An event's hash is of its fields in the order in which they were written."""
    return hashlib.sha256(json.dumps(record, separators=(",", ":")).encode()).hexdigest()


def verify(record: dict[str, Any], folder: Path, verify_match: Callable[[Any], str]) -> str:
    """`folder` has each played match's record, as GAME.json."""
    if type(version := record.get("version")) is not int or version not in VERSIONS:
        raise Unreadable(f"The record has version {quoted(version)}; this program knows 1, 2 and 3.")
    event, totals, played = shaped(Event, record), Counter[str](), 0
    for number, tournament in enumerate(event.tournaments):
        for index, match in enumerate(tournament.matches):
            where = f"tournaments[{number}].matches[{index}]"
            if any(side.seed > len(tournament.seeds) for side in match.players):
                raise Disagreement(f"{where}: it names a seed that the tournament does not have.")
            addresses = [tournament.seeds[side.seed - 1] for side in match.players]
            game = _read_match(where, match, folder, verify_match)
            # A match that its event's cancellation cut off was never taken in.
            if version < HAS_DRAWS or tournament.status == "finished":
                _check_match(where, match, addresses, game, version)
            for address, side in zip(addresses, match.players, strict=True):
                if address and (version == 1 or tournament.status == "finished"):
                    totals[address] += side.score
            played += match.record is not None
    _check_prizes(event, totals)
    checked = "their pairings and winners," if version >= HAS_DRAWS else "their winners"
    return f"An event: its {played} played matches, {checked} and its {len(event.prizes)} prizes."


def _read_match(where: str, match: Match, folder: Path, verify_match: Callable[[Any], str]) -> Any:
    if match.record is None:
        return None
    if not (path := folder / f"{match.game}.json").is_file():
        raise Unreadable(
            f"{path} is missing. Save /games/{match.game}/record.json there, "
            "or name its folder with --matches."
        )
    try:
        verify_match(record := read(path))
    except Disagreement as error:
        raise Disagreement(f"{path}: {error}") from None
    agree(f"{where}.record", match.record, record_format.sha256(record))
    return record


def _check_match(where: str, match: Match, addresses: Sequence[str | None], game: Any, version: int) -> None:
    places = game["result"].get("places", []) if game else []
    seats = [player.get("address") for player in game["players"]] if places else []
    won, beaten = list[int](), list[int]()
    for index, (address, side) in enumerate(zip(addresses, match.players, strict=True)):
        here = f"{where}.players[{index}]"
        seat = side.seat if version >= HAS_DRAWS or address not in seats else seats.index(address)
        if side.outcome == "disqualified":
            agree(f"{here}.place", side.place, None)
            continue
        if seat is not None and (seat >= len(seats) or seats[seat] not in (None, address)):
            raise Disagreement(f"{here}.seat: that is not this player's seat in the match's own record.")
        agree(f"{here}.score", side.score, 0 if seat is None else game["players"][seat]["result"]["score"])
        if version >= HAS_DRAWS and places:
            agree(f"{here}.place", side.place, None if seat is None else places[seat])
        if seat is not None and side.outcome in ("won", "lost", "drew"):
            (won if side.outcome == "won" else beaten).append(places[seat])
    if won and beaten and max(won) > min(beaten):
        raise Disagreement(f"{where}.players: its winner was beaten, by the match's own record.")


def _check_prizes(event: Event, totals: Counter[str]) -> None:
    paid, owed = Counter[str](), Counter[str]()
    for prize in event.prizes:
        paid[prize.purpose.partition(":")[0]] += prize.units
    owed["tour" if len(event.tournaments) > 1 else "1"] = sum(each.units for each in event.added)
    entitled = dict[str, Sequence[str | None]]()
    for number, tournament in enumerate(event.tournaments, 1):
        if tournament.status != "finished" or not tournament.matches:
            continue
        fees_units = sum(side.fee_units for match in tournament.matches for side in match.players)
        share = pots.tour_share(fees_units, event.tour_percent)
        owed["tour"] += 0 if event.only_tournament else share
        owed[str(number)] += fees_units - share
        if event.version >= HAS_DRAWS:
            _check_ranking(event, number, owed[str(number)])
        elif final := _finalists(event, tournament):
            entitled[str(number)] = final
    barred = {*event.disqualified, *event.voided}
    scores = {address: score for address, score in totals.items() if address not in barred}
    if event.voided and not scores:  # With nobody left, the tour's pot has joined that of High Score.
        owed["tour"] = paid["tour"]
    best = max(scores.values(), default=0)
    entitled["tour"] = [address for address, score in scores.items() if score == best]
    for pot in sorted(paid.keys() | owed.keys()):
        agree(f"prizes, the sum of those for {quoted(pot)}", paid[pot], owed[pot])
    for index, prize in enumerate(event.prizes):
        if prize.address not in entitled.get(prize.purpose.partition(":")[0], [prize.address]):
            raise Disagreement(f"prizes[{index}].address: that player did not win it.")


def _check_ranking(event: Event, number: int, units: int) -> None:
    where, tournament = f"tournaments[{number - 1}]", event.tournaments[number - 1]
    history = redrawing.history_of(where, event, tournament)
    stated = [each.model_dump() for each in event.prizes if each.purpose.partition(":")[0] == str(number)]
    due = redrawing.prizes_of(where, event, tournament, history, units) if event.tickets or units else []
    agree(f"prizes, those for {number}", stated, due)


def _finalists(event: Event, tournament: Tournament) -> list[str | None]:
    """None where one was disqualified, as the prize has then gone down the bracket."""
    won = [
        tournament.seeds[side.seed - 1] for side in tournament.matches[-1].players if side.outcome == "won"
    ]
    return [] if set(won) & set(event.disqualified) else won
