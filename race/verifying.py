from typing import Any, Literal

from engine.verifying.reading import Disagreement, Shape, Unreadable, shaped
from engine.verifying.runs import Begun, Verifier
from race.rules import RULES


class Seat(Shape):
    wizard: int
    spell1: int
    spell2: int
    # Everything is on loan, and equal.
    broom: Literal[100]
    power: Literal[100]
    bot: int


class Field(Shape):
    players: list[Seat]


class RaceVerifier(Verifier):
    has_podium = True

    def first_states(self, record: dict[str, Any], seed: bytes) -> list[Any]:
        if (version := shaped(Begun, record).rules_version) != RULES.version:
            raise Unreadable(f"The record's rules have version {version}, not {RULES.version}.")
        try:
            return [RULES.begin(seed, {}, [seat.model_dump() for seat in shaped(Field, record).players])]
        except ValueError as error:
            raise Disagreement(f"players: {error}") from None


VERIFIER = RaceVerifier("race", RULES)
