"""A tournament's or tour's record, against the records of its matches."""

import hashlib
import json
from collections import Counter
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from pydantic import Field

from engine import record_format
from engine.verifying.reading import Disagreement, Shape, Unreadable, agree, quoted, read, shaped
from engine.verifying.runs import Whole
from tournaments import pots

FORMAT = "find-it-first/event"
VERSIONS = (1, 2)


class Side(Shape):
    seed: int = Field(ge=1)
    outcome: str
    score: Whole
    fee_units: Whole


class Match(Shape):
    game: str | None = Field(pattern="^[0-9a-f-]{36}$")
    record: str | None
    players: list[Side]


class Tournament(Shape):
    status: str
    seeds: list[str]
    matches: list[Match]


class Prize(Shape):
    purpose: str = Field(alias="for")
    address: str
    units: Whole


class Event(Shape):
    tour_percent: int = Field(ge=0, le=100)
    only_tournament: int | None = None
    disqualified: list[str]
    voided: list[str] = []
    tournaments: list[Tournament]
    prizes: list[Prize]


def is_event(content: Any) -> bool:
    return isinstance(content, dict) and content.get("format") == FORMAT


def hash_of(record: dict[str, Any]) -> str:
    """An event's hash is of its fields in the order in which they were written."""
    return hashlib.sha256(json.dumps(record, separators=(",", ":")).encode()).hexdigest()


def verify(record: dict[str, Any], folder: Path, verify_match: Callable[[Any], str]) -> str:
    """`folder` has each played match's record, as GAME.json."""
    if type(version := record.get("version")) is not int or version not in VERSIONS:
        raise Unreadable(f"The record has version {quoted(version)}; this program knows 1 and 2.")
    event, totals, played = shaped(Event, record), Counter[str](), 0
    for number, tournament in enumerate(event.tournaments):
        for index, match in enumerate(tournament.matches):
            where = f"tournaments[{number}].matches[{index}]"
            if any(side.seed > len(tournament.seeds) for side in match.players):
                raise Disagreement(f"{where}: it names a seed that the tournament does not have.")
            sides = {tournament.seeds[side.seed - 1]: side for side in match.players}
            _check_match(where, match, sides, folder, verify_match)
            if version == 1 or tournament.status == "finished":
                totals.update({address: side.score for address, side in sides.items()})
            played += match.record is not None
    _check_prizes(event, totals)
    return f"An event: its {played} played matches, their winners and its {len(event.prizes)} prizes."


def _check_match(
    where: str, match: Match, sides: Mapping[str, Side], folder: Path, verify_match: Callable[[Any], str]
) -> None:
    seats, places = {}, {}
    if match.record is not None:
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
        seats = {str(player.get("address")): player["result"]["score"] for player in record["players"]}
        places = dict(zip(seats, record["result"].get("places", []), strict=False))
    for index, (address, side) in enumerate(sides.items()):
        if side.outcome != "disqualified":
            agree(f"{where}.players[{index}].score", side.score, seats.get(address, 0) if places else 0)
    won, beaten = (
        [
            place
            for address, place in places.items()
            if address in sides and sides[address].outcome in outcomes
        ]
        for outcomes in (("won",), ("lost", "drew"))
    )
    if won and beaten and max(won) > min(beaten):
        raise Disagreement(f"{where}.players: its winner was beaten, by the match's own record.")


def _check_prizes(event: Event, totals: Counter[str]) -> None:
    paid, owed = Counter[str](), Counter[str]()
    for prize in event.prizes:
        paid[prize.purpose.partition(":")[0]] += prize.units
    entitled = {}
    for number, tournament in enumerate(event.tournaments, 1):
        if tournament.status != "finished" or not tournament.matches:
            continue
        fees_units = sum(side.fee_units for match in tournament.matches for side in match.players)
        share = pots.tour_share(fees_units, event.tour_percent)
        owed["tour"] += 0 if event.only_tournament else share
        owed[str(number)] = fees_units - share
        final = [
            tournament.seeds[side.seed - 1]
            for side in tournament.matches[-1].players
            if side.outcome == "won"
        ]
        # Where a finalist was disqualified, the prize has gone down the bracket.
        if final and not set(final) & set(event.disqualified):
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
