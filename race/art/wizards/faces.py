"""Faces. The brim of a hat is at y = −12, the eyes at 10, the mouth at 29 and the chin at 44."""

from race.art.svg import GOLD, INK, PINK, WHITE, flat, line, mirror, oval, repeat, shape, solid, star, tube

MOUTH = "#7a1f4a"
HEAD = solid("M-32 2Q-32-30 0-30T32 2V14Q31 40 0 45Q-31 40-32 14Z", "$skin") + mirror(
    flat(oval(21, 23, 6, 3.6), PINK, 0.4)
)
NECK = shape("M-10 36V54Q0 64 10 54V36Z", "$skin_dark")
EARS = mirror(shape(oval(33, 13, 6, 8), "$skin"))
POINTED_EARS = mirror(solid("M29 3Q46 0 63-12Q56 20 30 25Z", "$skin"), line("M37 14 52 1", "$skin_dark", 3))
SMALL_NOSE = line("M-2 21Q0 23.5 3 21", width=1.8)
BIG_NOSE = solid(oval(0, 20, 6.5, 5), "$skin")

SKINS = {
    "Fair": "#ffdcc2",
    "Peach": "#f8bf96",
    "Tan": "#e3a26e",
    "Bronze": "#c4814f",
    "Umber": "#9c6240",
    "Deep": "#7d4c36",
}
HAIR_COLOURS = {
    "Ginger": "#f2642e",
    "Chestnut": "#8f4a2b",
    "Raven": "#3d3563",
    "Blond": "#ffd666",
    "Silver": "#d5d6ea",
    "Rose": "#ff6fab",
    "Teal": "#2cc4bd",
    "Wine": "#b52a4c",
    "Starlight": "#a9c4ff",
}
GREY_HAIR_COLOURS = {
    "Snow": "#ffffff",
    "Silver": "#d5d6ea",
    "Ivory": "#fff1d0",
    "Raven": "#3d3563",
    "Blond": "#ffd666",
    "Starlight": "#a9c4ff",
}
EYE_COLOURS = {
    "Amber": "#ff9a1f",
    "Green": "#22b56e",
    "Blue": "#2f9bff",
    "Violet": "#a24dff",
    "Brown": "#9a5a2c",
    "Ruby": "#ff2f55",
}


def _both(eye: str) -> str:
    """Repeat the left eye on the right, unmirrored, so that both look the same way."""
    return repeat(eye, ["translate(27)"])


def _eye(gaze: float = 0) -> str:
    x = -13.5 + gaze
    return (
        shape(oval(-13.5, 10, 7.5, 8), WHITE)
        + flat(oval(x, 10.5, 5, 6), "$eye")
        + flat(oval(x, 10.5, 2.7, 3.5), INK)
        + flat(oval(x - 2, 7.5, 2), WHITE)
    )


EYES = {
    "Bright": _both(_eye()) + mirror(line("M8-2Q14-6 21-2", width=2.4)),
    "Fierce": _both(_eye()) + mirror(flat("M4 7 23 1V-1H4Z", "$skin"), line("M5 6 23 0", width=3.6)),
    "Sly": _both(_eye(2) + shape("M-21 8A7.6 7.6 0 0 1-6 8Z", "$skin_dark"))
    + line("M-21-2-8-1M8-3Q14-8 21-4", width=2.4),
    "Merry": mirror(line("M7 13Q13.5 2 20 13", width=3.2), line("M9-1Q14-4 20-1")),
    "Winking": _eye() + line("M20 6 8 11 20 14", width=3) + line("M-21-3Q-14-7-8-3M8 0 20-2", width=2.4),
    "Curious": _both(_eye(-1.8)) + line("M-21-3Q-14-8-8-4M7 0 21-1", width=2.4),
    "Glowing": mirror(
        flat(oval(14, 10, 12, 10), "$eye", 0.45), shape("M5 12 23 4Q23 18 13 17Q8 16 5 12Z", "$eye_light")
    ),
}
EXPRESSIONS = {
    "Smile": line("M-9 29Q0 37 9 29", width=2.4),
    "Grin": shape("M-11 28Q0 31 11 28Q9 38 0 38T-11 28Z", WHITE),
    "Laugh": shape("M-9 28H9Q9 40 0 40T-9 28Z", MOUTH) + flat(oval(0, 36, 4.5, 2.6), PINK),
    "Smirk": line("M-7 32Q4 35 11 27", width=2.4),
    "Surprised": shape(oval(0, 33, 4, 5), MOUTH),
    "Cheeky": shape("M-1 32V36Q4 43 8 35V30Z", PINK) + line("M-9 29Q0 36 10 28", width=2.4),
    "Calm": line("M-6 31Q0 34 6 31", width=2.4),
    "Fangs": shape("M-11 28Q0 31 11 28Q9 39 0 39T-11 28Z", MOUTH)
    + mirror(flat("M3 30 6 36 8.5 29.5Z", WHITE)),
}
ORNAMENTS = {
    "None": "",
    "Freckles": mirror(line("M17 22h.1M22 21h.1M21 25h.1M26 23h.1", "#8a4326", 1.8)),
    "Spectacles": mirror(
        flat(oval(14, 10, 11), WHITE, 0.2),
        line(oval(14, 10, 11) + "M0 8H3M25 8 31 6", width=3.8),
        line(oval(14, 10, 11), GOLD, 1.6),
    ),
    "Monocle": line("M25 14Q33 28 29 40", GOLD, 1.5)
    + flat(oval(14, 10, 11), WHITE, 0.25)
    + tube(oval(14, 10, 11), GOLD, 1.6),
    "Face paint": mirror(line("M18 21 29 18M19 26 28 23", "$gem", 2.8)),
    "Scar": line("M21 17 26 29M20 23 26 21M22 27 28 25", MOUTH, 1.4),
    "Star mark": flat(star(-22, 24, 5.5, 2.4), "$gem"),
    "Ear gems": mirror(shape("M35 20 39 27 35 34 31 27Z", "$gem")),
    "Earrings": mirror(tube(oval(35, 27, 5), GOLD, 1.8)),
    "Eye patch": line("M-31 16-14 8 16-10", width=2.6)
    + shape("M-23 3H-5Q-3 20-14 20T-23 3Z", "#3d3563")
    + flat(star(-14, 11, 5, 2.2), GOLD),
    "Star glasses": mirror(
        shape(star(15, 10, 17, 10.5), GOLD),
        shape(oval(15, 10, 7), "#5b21b6"),
        line("M12 10 16 6", WHITE, 1.6),
    ),
}
