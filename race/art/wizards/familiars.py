"""Small companions, each about 40 across and sitting on y = 24."""

from race.art.svg import GOLD, INK, IVORY, PINK, WHITE, flat, glow, line, mirror, oval, shape, solid, tube


def _eyes(x: float, y: float) -> str:
    return mirror(flat(oval(x, y, 2.6, 3.2), INK), flat(oval(x - 0.7, y - 1.2, 1), WHITE))


FAMILIARS = {
    "None": "",
    "Owl": solid("M-17-21-7-16H7L17-21Q22 4 17 14Q12 25 0 25T-17 14Q-22 4-17-21Z", "#b07a4a")
    + flat(oval(0, 13, 10), IVORY)
    + mirror(shape(oval(8, -5, 7.5), "#fff3a6"), line("M2 11q2 3 5 0", "#b07a4a", 1.4))
    + _eyes(8, -5)
    + shape("M-3 0H3L0 6Z", "#ffab2e"),
    "Cat": tube("M10 21Q25 20 21 4", "#4b4278", 4)
    + solid("M-13 25Q-15 2 0 2T13 25Z", "#4b4278")
    + solid("M-16-24-6-16H6L16-24 18-5Q17 9 0 9T-18-5Z", "#4b4278")
    + mirror(
        flat(oval(8, -5, 4.5), GOLD),
        line("M8-7V-3"),
        line("M12 2 22 1", WHITE, 0.8),
        flat("M10-16 14-19 15-13Z", PINK),
    )
    + flat("M-2 0H2L0 3Z", PINK),
    "Toad": mirror(shape(oval(15, 19, 7, 6), "#4fae55"))
    + solid(oval(0, 9, 18, 15), "#7fd65c")
    + flat(oval(0, 17, 10, 6), "#e9ffc2")
    + mirror(shape(oval(9, -6, 7), "#fff3a6"))
    + _eyes(9, -6)
    + line("M-10 5Q0 12 10 5"),
    "Fox": solid("M8 24Q30 20 22-2Q10 4 8 24Z", IVORY)
    + solid("M-12 25Q-13 2 0 2T12 25Z", "#ff8a3d")
    + solid("M-17-26-6-15H6L17-26 20-2 0 12-20-2Z", "#ff8a3d")
    + mirror(flat("M18-2Q6-4 1 10Z", WHITE), flat("M10-15 15-21 16-11Z", INK))
    + _eyes(7.5, -5)
    + flat(oval(0, 8, 3, 2.4), INK),
    "Raven": shape("M8 12 24 24 6 23Z", "#4b4278")
    + solid("M-13-8Q-12-22 0-21Q12-20 11-6Q22 12 8 23Q-16 26-13-8Z", "#4b4278")
    + shape("M-11-14-25-7-11-4Z", GOLD)
    + flat(oval(-3, -11, 3.6), WHITE)
    + flat(oval(-4, -11, 1.8), INK)
    + line("M0 2Q-2 14 12 17", "#9a8fd0"),
    "Ghost": glow(0, 0, 30, WHITE, 0.6)
    + solid("M-16 20V-4Q-16-22 0-22T16-4V20L10 15 5 21 0 15-5 21-10 15Z", WHITE)
    + _eyes(6.5, -6)
    + flat(oval(0, 2, 2.5, 3), INK)
    + mirror(flat(oval(11, 0, 3, 2), PINK, 0.6)),
    "Rabbit": mirror(shape(oval(7, -17, 5, 14), WHITE), flat(oval(7, -18, 2, 9), PINK))
    + solid(oval(0, 16, 13, 10), WHITE)
    + solid(oval(0, 1, 15, 12), WHITE)
    + _eyes(6.5, 0)
    + flat("M-2.5 4H2.5L0 7Z", PINK),
    "Slime": solid("M-20 20Q-22 2-6-8Q0-12 1-19Q22-2 20 20Q0 29-20 20Z", "$gem")
    + _eyes(7, 7)
    + line("M-3 13Q0 17 3 13", width=1.6)
    + line("M-14 4Q-11-2-6-4", WHITE, 2.4),
    "Dragon": mirror(shape("M8 8 24-12 26 14 19 10 15 18Z", "#ffab2e"), shape("M5-16 14-28 13-12Z", IVORY))
    + solid("M-12 25Q-14 0 0 0T12 25Z", "#f5455a")
    + flat(oval(0, 18, 6), GOLD)
    + solid(oval(0, -6, 15, 13), "#f5455a")
    + shape(oval(0, 2, 9, 6), "#ff9a8f")
    + _eyes(7, -9)
    + mirror(line("M3 1h.1")),
}
