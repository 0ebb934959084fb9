"""Picks a broom's traits, and puts it together with what its level adds."""

from race.art import cards
from race.art.artwork import Artwork, Picker
from race.art.broom_parts import (
    BRISTLES,
    CHARMS,
    COLLAR,
    RIBBONS,
    SADDLE,
    SHAFTS,
    SKIES,
    SLIPSTREAM,
    STREAMERS,
    TAILS,
    TIP,
    TIPS,
    TWINE,
    WOODS,
    Shaft,
)
from race.art.magic import WING, earned, gem, rune_ring, sparks
from race.art.svg import (
    GOLD,
    IVORY,
    WHITE,
    document,
    glow,
    line,
    place,
    polyline,
    tube,
)

TILT = -40


def _along(shaft: Shaft, start: int, end: int, lift: float = 0) -> str:
    return polyline((x, shaft(x) - lift) for x in range(start, end + 1, 2))


def _handle(shaft: Shaft, level: int) -> str:
    wood = tube(_along(shaft, -30, TIP), "$wood", 9) + line(
        _along(shaft, -20, TIP - 4, 2), "$wood_light", 1.6
    )
    wraps = "".join(f"M{x} {shaft(x) - 4:.1f}l3 8" for x in range(28, 47, 6))
    bands = "".join(f"M{x} {shaft(x) - 5:.1f}v10" for x in (54, 76))
    inlay = (
        glow(65, shaft(65), 20, "$ribbon_light")
        + tube(bands, GOLD, 3)
        + gem(65, round(shaft(65)), 9, "$ribbon")
    )
    return wood + earned({3: tube(wraps, IVORY, 3.4), 6: inlay}, level)


def _draw(shaft: Shaft, tail: str, tip: str, charm: str, level: int) -> list[str]:
    seat = shaft(6)
    behind = {
        7: glow(-72, 0, 62, "$tail_light", 0.75) + SLIPSTREAM,
        10: glow(TIP + 8, 0, 40, WHITE) + place(WING.replace(WHITE, GOLD), 24, seat, 1.2, -44),
        8: place(WING, 14, seat, 1.15, -72),
        4: place(STREAMERS, -14, shaft(-14)),
    }
    body = (
        earned(behind, level)
        + tail
        + _handle(shaft, level)
        + (COLLAR if level >= 2 else TWINE)
        + earned({4: tube(f"M-14 {shaft(-14) - 5:.0f}v10", "$ribbon", 4), 5: place(SADDLE, 8, seat)}, level)
        + place(tip, TIP)
    )
    hook = place(place(line("M0 4V15") + charm, scale=1.15, turn=8 - TILT), 68, shaft(70)) if charm else ""
    return [earned({9: rune_ring(76, "#fff0a0")}, level), place(hook + body, 3, -2, 0.97, TILT)]


def broom(look: int, strength: int, level: int) -> Artwork:
    pick = Picker("broom", look)
    palette = {
        "wood": pick.trait("Wood", WOODS),
        "tail": pick.trait("Bristles", BRISTLES),
        "ribbon": pick.trait("Trim", RIBBONS),
    }
    shaft, tail = pick.trait("Shaft", SHAFTS), pick.trait("Tail", TAILS)
    tip, charm = pick.trait("Tip", TIPS), pick.trait("Charm", CHARMS)
    sky = pick.trait("Sky", SKIES)
    rank = cards.rarity(strength)

    def draw() -> str:
        stars = sparks(level + 1, pick.number("sparks", 360))
        body = _draw(shaft, tail, tip, charm, level)
        return document([cards.background(rank), sky, cards.frame(rank), stars, *body], palette)

    return Artwork("{Wood} {Tail}", pick.traits, draw)
