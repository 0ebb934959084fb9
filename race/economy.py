"""The collection's numbers: draws, prices, XP, prizes and power. Pure. Amounts are whole MW."""

from bisect import bisect_right
from typing import NamedTuple

from engine import seeds
from race.rules import equipment
from race.rules.spells import AFFINITIES

BROOM_SLOT, *SPELL_SLOTS = SLOTS = (0, 1, 2)
BROOM, SPELL = "broom", "spell"
KIT = (BROOM, SPELL, SPELL)
STRENGTHS = 101
SUMMON_MW = 10

PRIZES_MW = (90, 60, 48)
LEVEL_PERCENT = 5  # more MW for each level above the first
DAILY_CAP_MW = 600  # for an address, and for a wizard
FINAL_MW = 10  # into a tournament's prize, for each address that raced in it
# The XP at which each level begins.
LEVELS = tuple(50 * level * (level - 1) for level in range(1, 21))
PLACE_XP = (60, 40, 25)
FINISH_XP, HIT_XP, BLOCK_XP, PICKUP_XP = 30, 2, 3, 2


class Traits(NamedTuple):
    is_spell: bool
    kind: int
    affinity: int
    strength: int
    level: int
    look: int


def drawn(seed: bytes, number: int, wanted: str) -> Traits:
    """Stored records depend on this, so it never changes."""
    choices = len(AFFINITIES) if wanted == SPELL else 1
    return Traits(
        is_spell=wanted == SPELL,
        kind=seeds.draw(seed, "kind", number, choices),
        affinity=seeds.draw(seed, "affinity", number, choices),
        strength=seeds.draw(seed, "strength", number, STRENGTHS),
        level=1,
        look=seeds.draw(seed, "look", number, 2**32),
    )


def upgrade_mw(level: int) -> int:
    """From this level to the next."""
    return 5 * level**2


def level_of(xp: int) -> int:
    return bisect_right(LEVELS, xp)


def xp_of(place: int, *, has_finished: bool, hits: int, blocks: int, pickups: int) -> int:
    for_place = PLACE_XP[place - 1] if place <= len(PLACE_XP) else 0
    return (FINISH_XP + for_place) * has_finished + HIT_XP * hits + BLOCK_XP * blocks + PICKUP_XP * pickups


def prize_mw(place: int, level: int, people: int) -> int:
    """`people` are the rivals with accounts who finished. Eight give the whole prize, and none a third."""
    if place > len(PRIZES_MW):
        return 0
    return PRIZES_MW[place - 1] * (100 + LEVEL_PERCENT * (level - 1)) * (4 + people) // 1200


def power_of(broom: int | None, spell1: int | None, spell2: int | None) -> int:
    """From 0 on loan to 100 with the best of everything. The broom is two thirds of it."""
    spells = (spell1 or 100) + (spell2 or 100) - 200
    of_broom = 4000 * ((broom or 1000) - 1000) // (equipment.BEST_BROOM - 1000)
    return (of_broom + 1000 * spells // (equipment.BEST_POWER - 100)) // 60


def equipment_of(power: int) -> tuple[int, int]:
    """The broom's speed and the spells' power that come to about this much."""
    return (
        1000 + (equipment.BEST_BROOM - 1000) * power // 100,
        100 + (equipment.BEST_POWER - 100) * power // 100,
    )
