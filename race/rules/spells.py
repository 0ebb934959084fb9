"""Affinities and spells. A kind of wizard has the number of its affinity, and so has a spell on loan."""

from typing import NamedTuple

AFFINITIES = ("rock", "paper", "scissors", "light", "dark")
BEATS = {"rock": "scissors", "paper": "rock", "scissors": "paper", "light": "dark", "dark": "light"}
WARLOCK, HALF_BLOOD, AI, SORCERER, WITCH = range(5)
LEGENDARY, CURSE = 5, 6


class Spell(NamedTuple):
    """All in ticks."""

    flight: int
    power: int  # how long it slows its target
    cooldown: int


SPELLS = (
    Spell(flight=24, power=40, cooldown=210),
    Spell(flight=20, power=32, cooldown=180),
    Spell(flight=17, power=26, cooldown=160),
    Spell(flight=16, power=24, cooldown=150),
    Spell(flight=22, power=36, cooldown=195),
    Spell(flight=16, power=48, cooldown=130),
    Spell(flight=24, power=32, cooldown=0),
)


def edge(one: str, other: str) -> int:
    return 1 if BEATS[one] == other else -1 if BEATS[other] == one else 0


def advantage(caster: str, spell: str, target: str) -> int:
    """From −2 to 2. It scales a hit from half to one and a half."""
    return max(-2, min(2, edge(caster, target) + edge(spell, target) - (BEATS[caster] == spell)))
