"""Hair and beards, each as what lies behind the head and what lies over it."""

from race.art.svg import GOLD, glow, line, mirror, oval, shape, solid

SWEPT = solid("M-34 16Q-42-34 0-34T34 16Q30 2 22-7Q2 0-14-8Q-28-2-34 16Z", "$hair")
PARTED = solid("M-34 20Q-42-34 0-34T34 20Q28-2 0-12Q-28-2-34 20Z", "$hair")
SPIKY = solid("M-34 14Q-42-34 0-34T34 14L27-4 20 0 13-7 4 1-3-7-13-1-19-7-27-2Z", "$hair")
MOUSTACHE = mirror(shape("M0 21Q12 17 18 25Q21 28 26 27Q18 36 0 27Z", "$hair"))
TWIRL = mirror(shape("M0 22Q9 19 16 24Q26 27 26 17Q34 30 18 31Q8 31 0 26Z", "$hair"))
# A paler patch, so that a mouth shows on a dark beard.
MOUTH_PATCH = glow(0, 32, 17, "$hair_light", 0.7)
SIDES = mirror(solid("M24-18Q44-14 42 10L47 28 30 26Z", "$hair"))


def _beard(outline: str, strands: str, extra: str = "") -> tuple[str, str]:
    whiskers = solid(f"M-32 10{outline}Q28 27 14 25H-14Q-28 27-32 10Z", "$hair")
    return SIDES, whiskers + line(strands, "$hair_dark", 1.8) + extra + MOUTH_PATCH


STYLES = {
    "Long": (
        solid("M-34-16Q-50 14-46 40Q-46 58-56 68Q-30 80 0 66Q30 80 56 68Q46 58 46 40Q50 14 34-16Z", "$hair")
        + mirror(line("M39 24Q37 48 43 62", "$hair_dark")),
        PARTED,
    ),
    "Bob": (solid("M-34-18Q-52 14-43 40Q-36 50-20 46H20Q36 50 43 40Q52 14 34-18Z", "$hair"), SWEPT),
    "Braids": (
        "",
        mirror(
            shape("M36 66 29 82 37 79 43 83Z", "$hair"),
            *(solid(oval(x, y, 7.5, 8), "$hair") for x, y in ((36, 59), (35, 47), (34, 35))),
            shape("M31 65H42V70H31Z", "$gem"),
        )
        + PARTED,
    ),
    "Curls": (
        mirror(
            solid(
                "M0-20H34A12 12 0 0 1 46 2A12 12 0 0 1 50 24A12 12 0 0 1 44 46A13 13 0 0 1 22 54H0Z", "$hair"
            ),
            line("M40 12q6 4 1 9M36 34q6 4 0 9", "$hair_dark"),
        ),
        solid("M-34 10Q-42-34 0-34T34 10Q24 8 25-5Q16 1 9-7Q0 1-9-7Q-16 1-25-5Q-24 8-34 10Z", "$hair"),
    ),
    "Pixie": (mirror(shape("M28-16 46-8 39 0 46 14 38 16 41 34 24 32Z", "$hair")), SPIKY),
    "Pigtails": (
        mirror(solid("M30 16Q56 12 56 38Q55 52 62 60Q34 62 34 34Z", "$hair"), shape(oval(35, 26, 6), "$gem")),
        SWEPT,
    ),
    "Wild": (
        mirror(
            solid("M0-22H36L58-14 48-4 66 10 52 16 64 36 48 36 54 58 34 52 26 64H0Z", "$hair"),
            line("M40 8 52 9M38 26 50 31M34 40 42 48", "$hair_light"),
        ),
        SPIKY,
    ),
}
WARLOCK_BEARDS = {
    "Jagged": _beard(
        "L-39 42-28 40-28 62-14 56 0 76 14 56 28 62 28 40 39 42 32 10", "M-18 42-17 50M0 48V62M18 42 17 50"
    ),
    "Forked": _beard(
        "Q-42 50-18 78Q-12 60 0 56Q12 60 18 78Q42 50 32 10", "M-24 38Q-25 52-19 64M24 38Q25 52 19 64"
    ),
    "Bushy": _beard(
        "Q-44 22-37 34Q-42 50-27 53Q-24 68-10 64Q0 73 10 64Q24 68 27 53Q42 50 37 34Q44 22 32 10",
        "M-26 38q0 7 7 7M26 38q0 7-7 7M-6 53q6 6 12 0",
    ),
    "Braided": _beard(
        "Q-38 48-14 54H14Q38 48 32 10",
        "M-25 34-22 42M25 34 22 42",
        mirror(
            shape("M15 66 9 80H21Z" + oval(15, 61, 6), "$hair"),
            shape(oval(15, 52, 7), "$hair"),
            shape("M10 66H20V70H10Z", GOLD),
        ),
    ),
    "Ringed": _beard(
        "Q-38 46-7 60Q-14 72 0 82Q14 72 7 60Q38 46 32 10",
        "M-22 38-10 52M22 38 10 52",
        solid("M-9 57H9V64H-9Z", GOLD),
    ),
}
SORCERER_BEARDS = {
    "Flowing": _beard("Q-38 54 0 80Q38 54 32 10", "M-20 40Q-16 56-7 64M0 48V66M20 40Q16 56 7 64"),
    "Curled": _beard(
        "Q-38 54-6 66Q8 72 0 80Q26 78 24 56Q36 40 32 10", "M-20 40Q-14 54 4 58Q14 64 12 71M16 44 15 52"
    ),
    "Cloud": WARLOCK_BEARDS["Bushy"],
    "Goatee": (SIDES, solid("M-10 40Q0 44 10 40Q11 56 0 68Q-11 56-10 40Z", "$hair")),
    "Ringed": WARLOCK_BEARDS["Ringed"],
}
MOUSTACHES = {
    "Full": MOUSTACHE,
    "Twirled": TWIRL,
    "Drooping": mirror(shape("M0 21Q20 17 21 36L19 50Q14 42 13 30L0 27Z", "$hair")),
    "Handlebar": mirror(shape("M0 21Q12 18 22 24Q36 26 42 14Q44 34 22 32Q8 32 0 27Z", "$hair")),
}
