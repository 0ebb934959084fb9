"""Spells: a shape in its affinity's colour, with a trail and the affinity's emblem."""

from race.art import cards
from race.art.artwork import Artwork, Picker
from race.art.magic import WING, earned, gem, rune_ring, sparks
from race.art.spell_forms import FORMS
from race.art.svg import (
    GOLD,
    INK,
    WHITE,
    around,
    document,
    flat,
    glow,
    line,
    mirror,
    oval,
    place,
    repeat,
    shape,
    solid,
    sparkle,
    star,
)

NAMES = ("Boulder", "Paper Storm", "Shears", "Sunbeam", "Night Bolt")
# By affinity, as in static/race/signs.
COLOURS = ("#ff8a3d", "#7df0a8", "#4fd8ff", "#ffe14d", "#c67bff")
EMBLEMS = (
    shape("M-11 3-9-6-2-11 7-9 11-1 9 8 1 11-7 9Z", "#c9632c") + flat("M-7-5-1-9 6-8 3-2-4-1Z", "#ffc98a"),
    shape("M-9-9 2-11 8-7 10 9-6 11Z", WHITE) + line("M-5-3 1-4M-4 4 5 2", "#2fae72"),
    mirror(line("M-7-11 4 4", width=3), shape(oval(6, 7, 4), WHITE)),
    shape(star(0, 0, 13, 8, 8), "#ffab2e") + flat(oval(0, 0, 5), "#fff6a8"),
    shape("M2-11A11 11 0 1 0 11 3A8 8 0 0 1 2-11Z", "#5b21b6") + flat(sparkle(7, -5, 5), WHITE),
)
FINISHES = {
    "Gleaming": "#fff3b0",
    "Smouldering": "#ff5a3c",
    "Frosted": "#b5f1ff",
    "Venomous": "#a6f03a",
    "Blushing": "#ff8fc2",
    "Tidal": "#2fd9c8",
    "Royal": "#7d7bff",
    "Gilded": "#ffc21f",
    "Ghostly": "#f4f1ff",
}
FORKS = (
    "M-20-24-40-36-38-48-62-62M-38-48-40-66M26-18 48-22 50-38 76-42"
    "M50-38 54-60M30 14 52 14 60 30 80 30M-30 10-48 4-58 22-80 18M-58 22-56 44"
)
TRAILS = {
    "Comet": place(
        flat("M-52-8Q-60 44-34 96L-26 66-8 124 4 76 24 110 30 62 44 84Q60 36 52-8Q0-70-52-8Z", "$main_dark")
        + flat("M-42 0Q-44 50-24 84L-18 56-5 104 5 62 20 90Q44 44 42 0Z", "$main")
        + flat("M-28 0Q-28 50-12 68L-8 54-2 82 6 54 14 68Q30 40 28 0Z", "$accent_light"),
        turn=45,
    ),
    "Vortex": around(
        flat("M-10-44Q50-84 80-4Q52-54 10-36Z", "$accent") + line("M30-66Q54-60 68-42", "$main_light"), 5
    ),
    "Burst": line(star(0, 0, 84, 52, 10), "$accent", 2.5) + flat(star(0, 0, 84, 52, 10), INK, 0.45),
    "Bubbles": around(
        line(oval(0, -70, 9) + oval(24, -74, 4) + oval(38, -56, 6), "$accent", 2)
        + flat(oval(-3, -73, 2.5), WHITE),
        5,
    ),
    "Petals": around(
        flat("M0-24Q-34-54 0-82Q34-54 0-24Z", "$accent_dark")
        + flat("M0-40Q-14-58 0-74Q14-58 0-40Z", "$accent"),
        8,
    ),
    "Embers": around(flat("M0-58Q-12-62-5-74Q0-78 1-86Q14-62 0-58Z" + oval(22, -60, 2.5), "$accent"), 9),
    "Lightning": line(FORKS, "$accent", 8, 0.5) + line(FORKS, WHITE, 2.5),
}
CROWN = solid("M-17 0-22-20-9-11 0-26 9-11 22-20 17 0Z", GOLD) + gem(0, -9, 6, "$accent")
RIBBON = place(
    mirror(solid("M26-6H52L45 2 52 10H26Z", "$main_dark")) + solid("M-33-10Q0-2 33-10V6Q0 14-33 6Z", "$main"),
    0,
    73,
)
BEHIND = {
    2: line(oval(0, 0, 66), "$main", 9, 0.35) + line(oval(0, 0, 66), "$main_light", 2.5),
    7: around(shape("M-9-83 0-98 9-83Z", GOLD), 12) + line(oval(0, 0, 85), GOLD, 3),
    5: line(oval(0, 0, 76), INK, 16, 0.6) + rune_ring(76, "$main_light"),
}
WINGS = {8: mirror(place(WING, 42, 4, 0.95, 0))}
LAUREL = repeat(
    solid("M36 66Q40 52 54 50Q54 64 36 66Q52 62 62 70Q48 78 36 66Z", GOLD),
    ("rotate(-13)", "rotate(-26)", "rotate(-39)"),
)
IN_FRONT = {
    3: mirror(gem(54, -54, 13, "$accent")),
    4: RIBBON,
    6: mirror(gem(80, 22, 11, "$accent"), gem(76, -24, 9, "$main"), gem(28, -72, 8, "$main")),
    9: mirror(LAUREL),
    10: glow(0, -68, 30, WHITE, 0.8) + place(CROWN, 0, -56),
}


def spell(kind: int, affinity: int, look: int, strength: int, level: int) -> Artwork:
    pick = Picker("spell", look)
    palette = {"main": COLOURS[affinity], "accent": pick.trait("Finish", FINISHES)}
    form, trail = pick.trait("Form", FORMS[kind]), pick.trait("Trail", TRAILS)
    rank = cards.rarity(strength)

    def draw() -> str:
        layers = [
            cards.background(rank),
            glow(0, 0, 82, "$main", 0.45),
            earned(BEHIND, level),
            trail,
            cards.frame(rank),
            sparks(level + 1, pick.number("sparks", 360)),
            earned(WINGS, level),
            place(form, 0, -3, 1.1, turn=pick.number("tilt", 25) - 12),
            earned(IN_FRONT, level),
            place(shape(oval(0, 0, 17), "$main") + EMBLEMS[affinity], 0, 76),
        ]
        return document(layers, palette)

    return Artwork("{Finish} {Spell}", pick.traits, draw, {"Spell": NAMES[kind]})
