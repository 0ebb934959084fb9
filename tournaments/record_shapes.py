"""The fields of an event's record that its checks compute with. Those with a default came after version 1."""

from typing import Annotated

from pydantic import Field

from engine.verifying.reading import Shape
from engine.verifying.runs import Whole


class Side(Shape):
    seed: int = Field(ge=1)
    outcome: str
    seat: Whole | None = None
    place: Whole | None = None
    lives: Whole = 0
    score: Whole
    fee_units: Whole


class Match(Shape):
    round: Whole
    game: str | None = Field(pattern="^[0-9a-f-]{36}$")
    record: str | None
    players: list[Side]


class Draw(Shape):
    field: Whole
    free: list[Whole]
    playing: Whole


class Tournament(Shape):
    status: str
    seeds: list[str | None] = Field(max_length=1000)
    disqualified: list[Whole] = []
    passed_over: list[Whole] = []
    draws: list[Draw] = Field([], max_length=5000)
    matches: list[Match]


class Added(Shape):
    units: Whole


class Prize(Shape):
    purpose: str = Field(alias="for")
    address: str
    units: Whole


class Event(Shape):
    version: int
    style: str
    rounds: Whole = 0
    shares: list[Annotated[int, Field(ge=1, le=100)]] = []
    tickets: Whole = 1
    tour_percent: int = Field(ge=0, le=100)
    only_tournament: int | None = None
    added: list[Added] = []
    disqualified: list[str]
    voided: list[str] = []
    tournaments: list[Tournament]
    prizes: list[Prize]
