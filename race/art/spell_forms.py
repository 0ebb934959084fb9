"""The shapes of spells, about 50 in radius. `$main` is the affinity's colour and `$accent` the finish's."""

from race.art.magic import gem
from race.art.svg import (
    INK,
    PINK,
    WHITE,
    around,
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
    tube,
)


def _lava(path: str) -> str:
    return line(path, INK, 6) + line(path, "$accent", 3)


CRAG = (
    shape("M-47 14-39-26-8-47 31-38 48-3 38 33 3 47-31 39Z", "$main")
    + flat("M-37-25-8-45 29-36 13-10-18-5Z", "$main_light")
    + flat("M13-10 30-36 46-3 37 32 3 45-30 38 8 20Z", "$main_dark")
)
BOULDERS = {
    "Craggy": CRAG + _lava("M-18-5-25 16-17 26M13-10 8 20-3 27M9 12 26 17M-18-5 13-10 21-24"),
    "Cratered": solid(
        "M-49 4-40-14-38-33-14-42 2-50 24-39 40-32 43-10 50 10 36 27 28 44 2 43-20 47-38 29Z", "$main"
    )
    + shape("M-30-16-20-29-5-25-3-11-18-4ZM12 6 26-2 36 9 29 23 15 21Z", "$main_dark")
    + flat("M-23-14-17-22-9-19-8-13-17-9ZM18 10 26 5 31 10 27 19 19 17Z", "$accent")
    + _lava("M-18-4-22 14-10 24-13 36M-10 24 0 21M-5-25 10-28 17-20"),
    "Spiked": around(shape("M-10-36 0-58 10-36Z", "$accent") + flat("M-7-39 0-54V-39Z", WHITE, 0.6), 9)
    + place(CRAG + _lava("M0 2q7-2 5-9q-6-9-17-1q-9 12 3 23q18 9 29-9"), scale=0.88),
    "Geode": CRAG
    + shape(star(0, 0, 33, 29, 6), WHITE)
    + shape(star(0, 0, 26, 22, 6), "$accent_dark")
    + gem(-12, 4, 13, "$accent")
    + gem(12, 4, 13, "$accent")
    + gem(0, -1, 21, "$accent"),
    "Golem": CRAG
    + mirror(shape("M7-2 28-11 25 6H10Z", "$accent"))
    + _lava("M-19 26-10 20 0 27 10 20 19 26M-2-44 3-32-3-22"),
}

SHEET = (
    solid("M-17-22H7L17-12V22H-17Z", WHITE)
    + shape("M7-22V-12H17Z", "$accent")
    + line("M-10-9H1M-10 1H10M-10 11H6", "$main_dark", 3)
)
DART = (
    shape("M28 0-22-20-12-2Z", WHITE)
    + shape("M28 0-12-2-20 12-6 6Z", "$main_dark")
    + shape("M28 0-8 4-8 22Z", "$main_light")
)
CRANE = (
    shape("M-4 14 2-46 22 6Z", "$main")
    + shape("M8 22 54-22 26 24 0 34Z", "$main_light")
    + shape("M-8 32-28 22-40-18-54-10-38-30-14 12Z", WHITE)
    + shape("M-22 14 0 0 26 22-4 36Z", "$accent")
    + shape("M-14 16-18-22 34-48 16 20Z", WHITE)
    + flat("M-12 15 32-45 15 19Z", "$main_light")
)
PAPER_STORMS = {
    "Pages": around(place(SHEET, 0, -35, 0.85, 28), 5) + gem(0, 0, 10, "$accent"),
    "Darts": place(DART, -20, -30, 0.9, -35)
    + place(DART, 26, 30, 0.9, -35)
    + place(DART, 2, -2, 1.6, -35)
    + line("M-34 28-46 38M-18 40-28 48", "$accent", 3),
    "Whirlwind": solid(
        "M-44-34Q-40-8-22 6Q-18 26 0 34Q4 44-4 54Q20 44 20 24Q32 12 30-2Q44-14 44-34Z", "$main"
    )
    + solid(oval(0, -34, 44, 13), "$main_light")
    + flat(oval(0, -33, 27, 6), "$main_dark")
    + line("M-34-12Q0 2 34-12M-20 6Q4 16 26 5M-6 26Q6 30 18 23", WHITE, 3)
    + repeat(place(SHEET, -38, 18, 0.6, -28), ["rotate(-125)", "translate(6-52)rotate(10)"]),
    "Pinwheel": around(
        shape("M0 0V-54L28-26Z", "$main")
        + shape("M0 0 28-26Q42-12 30 0Z", WHITE)
        + line("M7-32 15-24M7-22 10-19", "$accent_dark"),
        6,
    )
    + solid(oval(0, 0, 8), "$accent"),
    "Crane": place(CRANE, 0, 4, 1.05),
}


def _shears(blade: str, handle: str) -> str:
    half = (
        solid(blade, "$main_light") + line("M-3-8-24-41", WHITE, 2) + tube("M2 6 11 22" + handle, "$main", 6)
    )
    return mirror(half) + solid(oval(0, 3, 7.5), "$accent") + flat(oval(-2, 1, 2), WHITE)


SHEARS = {
    "Tailor": _shears("M8 4Q-4-32-34-56Q-34-22-4 12Z", oval(21, 35, 14)),
    "Serrated": _shears(
        "M8 4 5-10-1-11-2-22-9-23-11-34-18-34-21-45-36-56Q-34-22-4 12Z", "L30 20 38 38 22 50 8 38Z"
    ),
    "Sickle": _shears("M8 4Q-26-20-18-58Q-58-22-4 13Z", "Q42 16 36 40Q30 52 19 46Q12 40 21 35"),
    "Cleaver": _shears(
        "M8 4-22-56-42-42Q-30-34-32-24L-4 12Z", "H30Q36 22 36 28V40Q36 46 30 46H17Q11 46 11 40Z"
    ),
    "Sweetheart": _shears("M8 4Q-4-32-34-56Q-34-22-4 12Z", "Q22 14 25 27Q42 22 39 36Q35 47 16 50Q6 34 11 22"),
}

DISC = solid(oval(0, 0, 28), "$main_light")
FLAMES = around(solid("M-10-26Q-14-42-2-46Q4-50 2-58Q18-46 10-36L10-26Z", "$main"), 9)
SUNBEAMS = {
    "Radiant": place(shape(star(0, 0, 46, 26, 8), "$accent"), turn=22.5)
    + solid(star(0, 0, 58, 27, 8), "$main")
    + DISC
    + flat(sparkle(0, 0, 22), WHITE),
    "Blazing": FLAMES
    + DISC
    + line("M0 0q5-1 4-6q-5-7-13 0q-6 10 4 17q15 6 22-9q3-16-12-21", "$accent_dark", 3.5),
    "Compass": tube(oval(0, 0, 39), "$accent", 4)
    + place(shape(star(0, 0, 46, 15, 4), "$main_dark"), turn=45)
    + around(shape("M0 0-14-14 0-60Z", "$main_light") + shape("M0 0 14-14 0-60Z", "$main"), 4)
    + solid(oval(0, 0, 11), WHITE),
    "Watchful": around(
        tube("M0-38V-54", "$main", 5) + place(shape("M-5-33 0-47 5-33Z", "$accent"), turn=22.5), 8
    )
    + solid(oval(0, 0, 31), "$main")
    + shape("M-25 0Q0-27 25 0Q0 27-25 0Z", WHITE)
    + shape(oval(0, 0, 11), "$accent")
    + flat(oval(0, 0, 5), INK)
    + flat(oval(-4, -4, 2.5), WHITE),
    "Smiling": FLAMES
    + DISC
    + mirror(line("M6-3Q11-11 16-3", width=3), flat(oval(17, 6, 5, 3), PINK, 0.7))
    + shape("M-9 7H9Q8 18 0 18T-9 7Z", "$accent_dark"),
}

BOLT = shape("M2-54H30L12-16H34L-20 56-6 6H-28Z", "$main") + flat("M4-51H16L-8-2H-21Z", "$main_light")
MOON = solid("M10-48A49 49 0 1 0 48 14A36 36 0 0 1 10-48Z", "$main")
NIGHT_BOLTS = {
    "Crescent": MOON
    + flat(oval(-28, 2, 6) + oval(-10, 28, 4.5) + oval(-24, -20, 3), "$main_dark")
    + place(BOLT.replace("$main", "$accent"), 22, -14, 0.66, 8),
    "Eclipse": glow(0, 0, 60, "$accent")
    + shape(oval(-14, -10, 36), "$accent_light")
    + shape(oval(-4, -16, 33), "#241555")
    + flat(sparkle(-16, -26, 7) + sparkle(-22, -10, 4), WHITE)
    + place(BOLT, 16, 6, 0.9, 8),
    "Thunderhead": place(BOLT, 0, 16, 0.8)
    + solid("M-34 2A16 16 0 0 1-36-29A20 20 0 0 1-4-42A19 19 0 0 1 28-32A17 17 0 1 1 34 2Z", "#54408f")
    + mirror(
        flat("M6-16 22-23Q22-9 12-10Z", "$accent"),
        line("M30 12 33 22M42 10 46 20M26 30 28 37", "$main_light", 3),
    ),
    "Batwing": mirror(
        solid("M6-10Q26-14 36-38Q62-18 58 16Q50 6 41 16Q32 6 24 20Q16 10 4 18Z", "#54408f"),
        line("M36-34 41 12M36-34 24 16", "$accent", 1.6),
    )
    + place(BOLT, scale=0.92),
    "Wraith": solid(
        "M-34 4Q-40-22-20-38Q-20-28-12-26Q-12-48 12-58Q6-42 18-32"
        "Q24-34 26-42Q42-20 34 6Q34 24 20 30V42H-20V30Q-34 24-34 4Z",
        "$main",
    )
    + mirror(shape("M6 8 26-4Q28 18 12 17Z", INK), flat(oval(17, 9, 4), "$accent"), line("M7 33V42"))
    + flat("M0 18 4 26H-4Z", INK)
    + place(BOLT.replace("$main", "$accent"), 0, -14, 0.25),
}

FORMS = (BOULDERS, PAPER_STORMS, SHEARS, SUNBEAMS, NIGHT_BOLTS)
