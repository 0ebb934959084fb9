from typing import Any

from engine.verifying.reading import Disagreement, Shape, Unreadable, shaped
from engine.verifying.runs import Begun, Verifier
from race.rules import RULES
from race.rules.state import Gear


class Seat(Shape):
    wizard: int
    spell1: int
    spell2: int
    affinity1: int
    affinity2: int
    broom: int
    power1: int
    power2: int
    bot: int


class Field(Shape):
    terms: dict[str, Any]
    players: list[Seat]


class RaceVerifier(Verifier):
    has_podium = True

    def first_states(self, record: dict[str, Any], seed: bytes) -> list[Any]:
        if (version := shaped(Begun, record).rules_version) != RULES.version:
            raise Unreadable(f"The record's rules have version {version}, not {RULES.version}.")
        field = shaped(Field, record)
        seats, own_gear = [seat.model_dump() for seat in field.players], field.terms.get("own_gear")
        is_own_allowed = own_gear == 1 and own_gear is not True
        for number, seat in enumerate(seats):
            if not (is_own_allowed or Gear(**seat).is_on_loan):
                raise Disagreement(f"players[{number}]: all gear in this race is on loan.")
        try:
            return [RULES.begin(seed, {}, seats)]
        except ValueError as error:
            raise Disagreement(f"players: {error}") from None


VERIFIER = RaceVerifier("race", RULES)
