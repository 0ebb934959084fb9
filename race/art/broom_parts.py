"""The parts of a broom that lies level, with its tail bound at x = −30 and its tip at `TIP`."""

from collections.abc import Callable
from math import sin

from race.art.magic import gem
from race.art.svg import (
    GOLD,
    INK,
    IVORY,
    WHITE,
    flat,
    glow,
    line,
    oval,
    place,
    repeat,
    shape,
    solid,
    star,
    tube,
)

# The height of a shaft's middle at each x.
Shaft = Callable[[float], float]

TIP = 84
WOODS = {
    "Ashwood": "#dcb583",
    "Oaken": "#b0733c",
    "Cherry": "#c24f45",
    "Birch": "#f3ead8",
    "Willow": "#93ad5a",
    "Walnut": "#80503a",
    "Ebony": "#544a78",
    "Driftwood": "#9fb0bd",
    "Starwood": "#7ee7ff",
}
BRISTLES = {
    "Straw": "#f7c653",
    "Copper": "#ff8a3d",
    "Crimson": "#f54a5e",
    "Moss": "#7fd65c",
    "Frost": "#a5ecff",
    "Heather": "#c48bff",
    "Rose": "#ff9cc4",
    "Lagoon": "#35d6bd",
    "Moonlight": "#f4f1ff",
}
RIBBONS = {
    "Scarlet": "#ff4257",
    "Azure": "#35b4ff",
    "Emerald": "#2fd98a",
    "Violet": "#a86bff",
    "Amber": "#ffa52e",
    "Pearl": "#ffe9f6",
}


def _zigzag(x: float) -> float:
    if x < 46:
        return -6 * (x + 30) / 76
    return -6 + 14 * (x - 46) / 16 if x < 62 else 8 * (TIP - x) / 22


SHAFTS: dict[str, Shaft] = {
    "Straight": lambda x: 0,
    "Swept": lambda x: -7 * sin((x + 30) / 19) * (x + 30) / 114,
    "Bowed": lambda x: 8 * sin((x + 30) / 36.3) ** 2,
    "Gnarled": lambda x: 4 * sin((x + 30) / 9.07),
    "Lightning": _zigzag,
}


def _fan(art: str, angles: tuple[int, ...]) -> str:
    """Spread copies of a part that points left from the binding, with the last one on top."""
    first, *others = angles
    return place(repeat(art, (f"rotate({angle - first})" for angle in others)), -24, 0, turn=first)


TAILS = {
    "Comet-tail": solid(
        "M-30-8Q-52-36-80-24Q-96-16-108-22Q-104-10-98-7L-120 2-98 9-106 20Q-92 18-80 25Q-52 34-30 8Z", "$tail"
    )
    + line("M-38-4Q-60-22-86-12M-40 0Q-70-2-100 2M-38 4Q-60 20-86 14", "$tail_dark")
    + line("M-48-17Q-58-24-70-23", "$tail_light", 3),
    "Besom": solid(
        "M-30-8Q-55-24-98-34L-92-23-108-20-97-11-112-4-98 2-110 12-95 14-102 27-88 23-92 35Q-55 24-30 8Z",
        "$tail",
    )
    + line("M-40-7Q-66-19-92-23M-42-3-97-11M-56 1-98 2M-42 4-95 14M-44 9Q-66 19-88 23", "$tail_dark", 1.7),
    "Sweeper": solid("M-30-8Q-36-24-56-26L-100-32Q-108 0-100 32L-56 26Q-36 24-30 8Z", "$tail")
    + line("M-68-19-101-22M-74-10-103-11M-68 0H-104M-74 10-103 11M-68 19-101 22", "$tail_dark")
    + tube("M-52-25Q-56 0-52 25M-62-26Q-66 0-62 26", "$ribbon", 2.5),
    "Plume": _fan(
        solid("M0 0Q-40-19-72-12L-68-8-80-7-88 0Q-76 12-58 13L-60 8-48 12Q-24 11 0 0Z", "$tail")
        + line("M-8 0H-56", "$tail_dark")
        + flat(oval(-65, 0, 9, 6), "$ribbon")
        + flat(oval(-64, 0, 4, 3), INK),
        (-30, 30, -15, 15, 0),
    ),
    "Firetail": solid(
        "M-30-8Q-40-36-78-38Q-68-31-68-25Q-86-32-104-20Q-92-19-88-11Q-106-10-120 6"
        "Q-104 1-94 8Q-100 14-102 25Q-88 15-76 22Q-78 28-76 36Q-42 34-30 8Z",
        "$tail",
    )
    + flat(
        "M-30-5Q-44-24-62-21L-56-14Q-72-17-82-10L-72-5"
        "Q-84-3-92 2Q-76 2-70 8L-76 13Q-64 11-58 19Q-40 19-30 5Z",
        "$tail_light",
    )
    + flat("M-30-3Q-48-12-68 0Q-46 11-30 3Z", WHITE),
    "Leafwhisk": _fan(
        tube("M0 0H-50", "$wood", 2)
        + solid("M-22 0Q-28-16-48-15Q-42-2-22 0Z", "$tail_light")
        + solid("M-44 0Q-62-22-88 0Q-62 20-44 0Z", "$tail")
        + line("M-46 0H-76M-56 0-64-6M-60 0-67 5", "$tail_dark", 1.5),
        (28, -28, 14, -14, 0),
    ),
    "Swallowtail": solid(
        "M-30-8Q-56-38-104-30Q-90-22-84-14L-104-9-84 0-104 9-84 14Q-90 22-104 30Q-56 38-30 8Z", "$tail"
    )
    + flat("M-34-4Q-56-24-84-25Q-66-12-62 0Q-66 12-84 25Q-56 24-34 4Z", "$tail_light")
    + line("M-38-3-84-14M-38 3-84 14M-40 0H-80", "$tail_dark", 1.6),
    "Shardtail": _fan(
        shape("M0 0-66-11-88 0-66 11Z", "$tail")
        + flat("M-12-1-66-9-84 0H-12Z", "$tail_light")
        + line("M-66-11-62 0-66 11", WHITE, 1.2),
        (-32, 32, -16, 16, 0),
    ),
}
TIPS = {
    "Orb": solid(oval(9, 0, 11), "$ribbon")
    + solid("M-6-6 4-11 1 0 4 11-6 6Z", GOLD)
    + flat(oval(10, -5, 3), WHITE),
    "Curl": tube("M-4 0H4Q20-2 19-15Q16-27 5-24Q-3-19 3-13Q7-11 9-15", "$wood", 6),
    "Crystal": shape("M0-5 13-10 30 0 13 10 0 5Z", "$ribbon")
    + flat("M2-4 13-8 26 0H2Z", WHITE, 0.55)
    + solid("M-6-7H3V7H-6Z", GOLD),
    "Star": place(solid(star(0, 0, 18, 9), GOLD), 9, 0, turn=90) + shape(oval(9, 0, 3.5), "$ribbon"),
    "Crescent": solid("M24-12A16 16 0 1 0 24 12A12.5 12.5 0 1 1 24-12Z", IVORY) + gem(19, 0, 6, "$ribbon"),
    "Sprig": solid("M0 0Q0-20 20-22Q20-4 0 0Z", "#6fd36a")
    + solid("M0 0Q16-8 28 6Q12 16 0 0Z", "#6fd36a")
    + solid(oval(1, 0, 6), "$ribbon"),
    "Dragon": shape("M4-8-10-22 12-11Z", IVORY)
    + solid("M-6-6Q4-16 16-9L30-5Q33 1 28 3L14 3 25 9Q8 16-6 6Z", GOLD)
    + shape(oval(11, -4, 2.6), "#ff4257"),
}
CHARMS = {
    "None": "",
    "Lantern": glow(0, 28, 26, GOLD, 0.8)
    + shape("M-8 20H8L6 36H-6Z", "#fff3a6")
    + flat("M0 23Q6 32 0 34Q-6 32 0 23Z", "#ff8a3d")
    + shape("M-10 20 0 12 10 20ZM-7 36H7V39H-7Z", "#6a5a96"),
    "Bell": shape(oval(0, 33, 3.5), IVORY) + solid("M-12 31Q-8 27-8 21A8 8 0 0 1 8 21Q8 27 12 31Z", GOLD),
    "Potion": solid("M-3 16V21A10 10 0 1 0 3 21V16Z", "#dff6ff")
    + flat("M-8.5 30H8.5A8.5 8.5 0 0 1-8.5 30Z", "$ribbon")
    + shape("M-4 12H4V17H-4Z", "#c98a4b"),
    "Key": tube(oval(0, 19, 5) + "M0 24V40H6M0 34H5", GOLD, 2.6),
    "Acorn": solid("M-8 22Q-9 34 0 38Q9 34 8 22Z", "#e8a552")
    + solid("M-10 24Q-10 13 0 13T10 24Z", "#80503a"),
    "Bat": shape("M-7 33-7 42-2 38H2L7 42 7 33Z", "#6a5a96")
    + solid("M0 12Q14 20 9 33Q0 42-9 33Q-14 20 0 12Z", "#6a5a96")
    + line("M-9 27 4 17M9 27-4 17", width=1.4)
    + line("M-3.5 33h.1M3.5 33h.1", GOLD, 3.4),
}
CONSTELLATION = line("M-22 16-12-8 8-4 24-20", WHITE, 1, 0.5) + line(
    "M-22 16h.1M-12-8h.1M8-4h.1M24-20h.1", WHITE, 5
)
CLOUD = "M-30 10a10 10 0 0 1 8-16a15 15 0 0 1 28-4a11 11 0 0 1 17 7a7 7 0 0 1 2 13Z"
# Scenery for the two corners that a tilted broom leaves empty.
SKIES = {
    "Cloudy": place(flat(CLOUD, WHITE, 0.3), -50, -56) + place(flat(CLOUD, WHITE, 0.3), 50, 62, 1.2),
    "Moonlit": glow(-54, -54, 36, WHITE, 0.3)
    + flat("M-52-74A20 20 0 1 0-35-48A15 15 0 0 1-52-74Z", "#fff8dc"),
    "Starry": place(CONSTELLATION, -52, -54) + place(CONSTELLATION, 54, 60, turn=150),
    "Gusty": line(
        "M-80-36-48-60q12-12 2-16q-8-1-7 7M-66-34-34-58M24 80 64 50q14-8 14 3q-2 7-9 4M48 74 60 65",
        WHITE,
        2.5,
        0.45,
    ),
    "Alpine": flat("M-20 100 30 46 46 64 70 30 100 66V100Z", WHITE, 0.16)
    + flat("M70 30 82 44 74 42 69 49 65 42 59 45ZM30 46 39 56 31 54 22 55Z", WHITE, 0.6),
    "Aurora": line("M-100-20Q-80-70-44-60T10-100", "#7df0a8", 18, 0.4)
    + line("M-100-44Q-84-84-54-78T-16-104", "#ff8fd0", 12, 0.4),
}
TWINE = solid("M-36-10H-24Q-21 0-24 10H-36Q-39 0-36-10Z", "$wood_dark") + line("M-32-9V9M-27-9V9", width=1.3)
COLLAR = solid("M-42-16-22-9Q-18 0-22 9L-42 16Q-37 0-42-16Z", GOLD) + gem(-30, 0, 7, "$ribbon")
STREAMERS = (
    solid("M0 0Q10 24-8 36Q-20 44-30 56L-30 46-40 46Q-28 34-14 29Q0 20 0 0Z", "$ribbon")
    + solid("M0 0Q20 20 12 40L7 56 3 48-5 50Q12 24 0 0Z", "$ribbon")
    + tube("M0-5V5", "$ribbon", 4)
)
SADDLE = solid("M-16-14Q-8-14-4-9H8Q12-13 17-11Q17-2 9 0Q8 11 0 11T-10 0Q-17-4-16-14Z", "$ribbon") + line(
    "M-6-3Q-6 7 0 7T6-3", GOLD, 1.6
)
SLIPSTREAM = line("M-96-46H-50M-38-46H-24M-84 48H-44M-32 48H-26M18 30H64M74 30H80M36-30H72", "$tail_light", 3)
