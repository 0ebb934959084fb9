from typing import Any, Literal

import pydantic

from engine.verifying.reading import Disagreement, Shape, Unreadable, agree, shaped
from engine.verifying.runs import Begun, Verifier, seed_of
from race import economy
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
    terms: dict[str, int]
    players: list[Seat]


class Summons(Shape):
    wanted: list[Literal["broom", "spell"]] = pydantic.Field(min_length=1, max_length=len(economy.KIT))


def summons(record: dict[str, Any], game: Verifier) -> str:
    seed, wanted = seed_of(record), shaped(Summons, record).wanted
    drawn = [economy.drawn(seed, number, each) for number, each in enumerate(wanted)]
    agree("result", record.get("result"), {"items": [each._asdict() for each in drawn]})
    found = (f"a {name} of strength {each.strength}" for name, each in zip(wanted, drawn, strict=True))
    return f"The draw gives {', '.join(found)}."


class RaceVerifier(Verifier):
    has_podium = True
    modes = {"summon": summons}

    def first_states(self, record: dict[str, Any], seed: bytes) -> list[Any]:
        if (version := shaped(Begun, record).rules_version) != RULES.version:
            raise Unreadable(f"The record's rules have version {version}, not {RULES.version}.")
        field = shaped(Field, record)
        seats = [seat.model_dump() for seat in field.players]
        for number, seat in enumerate(seats):
            if field.terms.get("own_gear") != 1 and not Gear(**seat).is_on_loan:
                raise Disagreement(f"players[{number}]: all gear in this race is on loan.")
        try:
            return [RULES.begin(seed, {}, seats)]
        except ValueError as error:
            raise Disagreement(f"players: {error}") from None


VERIFIER = RaceVerifier("race", RULES)
