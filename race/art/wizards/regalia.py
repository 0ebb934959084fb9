"""What a wizard gains, by level."""

from race.art.magic import WING, gem, rays, rune_ring
from race.art.svg import (
    GOLD,
    INK,
    WHITE,
    around,
    flat,
    glow,
    line,
    mirror,
    oval,
    place,
    shape,
    solid,
    star,
    tube,
)

AURA = {
    16: rays(12, GOLD, 0.4),
    10: flat(star(0, -2, 80, 62, 14), "$gem") + glow(0, -2, 80, WHITE),
    12: place(line(oval(0, 0, 82), INK, 16, 0.5) + rune_ring(82, "#fff3a6"), 0, -2),
}
ON_ROBE = {
    6: tube("M-32 64Q-22 86 0 86T32 64", GOLD, 2.4) + mirror(shape(oval(23, 78, 3.6), "$gem")),
    2: solid(oval(0, 86, 8), GOLD) + shape(oval(0, 86, 4), "$gem"),
}
# The head of the staff is at the origin.
STAFF = {
    14: mirror(place(WING, 5, 10, 0.36, 10)),
    8: shape(
        "M0 22Q-16 30-12 48L-17 62-9 58-5 64Q-8 38 0 22ZM0 22Q16 28 14 44L18 54 10 52 7 57Q8 36 0 22Z", "$gem"
    ),
    3: tube("M0 8Q-3 30 0 50T0 110", "#a86b3c", 5) + solid(oval(0, 6, 6.5), "#a86b3c"),
    4: glow(0, -6, 26, "$gem_light")
    + tube("M-11-4Q-10 10 0 10T11-4M-4 20H4", GOLD, 3)
    + gem(0, -7, 13, "$gem"),
}
IN_FRONT = {
    18: mirror(glow(76, -66, 18, WHITE), gem(76, -66, 10, "$gem"), gem(56, -82, 6, "$gem")),
    20: line("M-97-97H97V97H-97Z", GOLD, 6)
    + line("M-94-94H94V94H-94Z", width=1.4)
    + around(shape("M-99-66V-99H-66Q-72-88-84-89L-80-80-89-84Q-88-72-99-66Z", GOLD), 4),
}
