"""A race at one tick. A tick changes it in place, so whoever keeps a state works on a copy."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

from race.rules.course import Course
from race.rules.equipment import LOAN_BROOM, LOAN_POWER

TICK_MS = 50
BOOSTS = 3


class Gear(NamedTuple):
    """A seat's loadout."""

    wizard: int
    spell1: int  # its kind, which gives its flight, power, cooldown and shape
    spell2: int
    affinity1: int
    affinity2: int
    broom: int  # its speed, in thousandths
    power1: int  # as a percentage of its kind's
    power2: int
    bot: int = 0  # 0 for a person, and 1 to 3 from easy to hard

    @classmethod
    def on_loan(cls, wizard: int, spell1: int, spell2: int, bot: int = 0) -> "Gear":
        return cls(wizard, spell1, spell2, spell1, spell2, LOAN_BROOM, LOAN_POWER, LOAN_POWER, bot)

    @property
    def is_on_loan(self) -> bool:
        return self == self.on_loan(self.wizard, self.spell1, self.spell2, self.bot)


@dataclass
class Wizard:
    """Whatever lasts or has to be waited for is a number of ticks that counts down."""

    lane: int
    z: int = 0
    speed: int = 0
    row: int = 0  # the next of the course
    steer_wait: int = 0
    air: int = 0  # above 0 in a jump, and below in a dive
    slow: int = 0
    surge: int = 0
    boost: int = 0
    has_rammed: int = 0
    boosts: int = BOOSTS
    boost_wait: int = 0
    shield: int = 0
    shield_wait: int = 0
    spell1_wait: int = 0
    spell2_wait: int = 0
    ability: int = 0
    ability_wait: int = 0
    has_legend: int = 0
    time_ms: int = 0  # once it has finished
    away: int = 0  # counts up while its player's connection is lost
    left: int = 0  # the tick after its player left
    left_z: int = 0
    hits: int = 0
    blocks: int = 0
    crashes: int = 0
    pickups: int = 0
    struck: int = 0  # by spells and rams


class Bolt(NamedTuple):
    """A spell in flight."""

    caster: int
    target: int
    spell: int
    affinity: int
    power: int  # as a percentage. It stays with a spell that is reflected
    lands: int  # a tick
    bounces: int = 0


class Timing(NamedTuple):
    """Of a person's input, for the signs of a program. No rule reads it."""

    seat: int
    is_reflect: bool
    ticks: int  # since the spell was cast, or until the row that a jump or dive is for


@dataclass
class Race:
    course: Course = field(repr=False)
    gear: tuple[Gear, ...]
    lanes: tuple[int, ...]  # at the start
    start: int  # the tick at which they fly
    wizards: list[Wizard]
    bolts: tuple[Bolt, ...] = ()
    tick: int = 0
    won: int = 0  # the tick at which the first finished
    at_ms: int = 0  # in the game's time, which stops at the end
    ending: str = ""
    timings: tuple[Timing, ...] = ()

    def copy(self) -> "Race":
        return replace(self, wizards=[Wizard(**vars(each)) for each in self.wizards])
