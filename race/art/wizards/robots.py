"""The heads of the AI wizards, which have a screen for a face."""

from race.art.svg import PINK, WHITE, flat, line, mirror, oval, shape, solid, star

CASINGS = {
    "Porcelain": "#e4eefc",
    "Steel": "#a5b4d4",
    "Copper": "#eb9a66",
    "Mint": "#a9f0d8",
    "Graphite": "#6a7199",
    "Coral": "#ffa9b8",
    "Gold": "#ffd23f",
}
LIGHTS = {
    "Cyan": "#7dfcff",
    "Lime": "#a8ff6e",
    "Amber": "#ffc94d",
    "Pink": "#ff8fd0",
    "White": "#ffffff",
    "Red": "#ff5566",
}
NECK = shape("M-12 38H12V60H-12Z", "#56608f") + line("M-12 49H12")
EARS = mirror(shape("M40-6 51-34 49 4Z", "#eaf8ff"), solid("M34-6H44Q50-6 50 2V16Q50 24 44 24H34Z", "$hat"))
SCREEN = shape("M-29 4Q-29-10-16-10H16Q29-10 29 4V20Q29 34 15 34H-15Q-29 34-29 20Z", "#161a4d") + flat(
    "M-27 12V4Q-27-8-16-8H-4Z", WHITE, 0.12
)
HEADS = {
    "Rounded": solid("M-38-2Q-38-30-10-30H10Q38-30 38-2V18Q38 44 10 44H-10Q-38 44-38 18Z", "$skin")
    + line("M-27-18Q-22-23-13-23", WHITE, 3),
    "Boxy": solid("M-39-24Q-39-30-33-30H33Q39-30 39-24V38Q39 44 33 44H-33Q-39 44-39 38Z", "$skin")
    + mirror(line("M32-23h.1M32 37h.1", width=3.4), line("M0-23v6M7-23v6")),
    "Faceted": solid("M-22-30H22L40-10V24L18 47H-18L-40 24V-10Z", "$skin")
    + mirror(line("M22-30 15-17H0M6 39V46", width=1.6)),
    "Globe": solid(oval(0, 8, 42, 39), "$skin") + shape(oval(0, -20, 4), "$gem"),
    "Knight": solid("M-38-18 0-33 38-18V28L0 52-38 28Z", "$skin")
    + shape("M-7-31 0-33 7-31 0-13Z", "$gem")
    + mirror(line("M6 39V43M14 38V40")),
}
EYES = {
    "Keen": mirror(flat("M6 5 22 0V12Q22 16 17 16H10Q6 16 6 12Z", "$eye")),
    "Round": mirror(line(oval(14, 8, 6.5), "$eye", 3), flat(oval(14, 8, 2.4), WHITE)),
    "Merry": mirror(line("M7 12Q14-1 21 12", "$eye", 4)),
    "Visor": line("M-19 7H19", "$eye", 11, 0.4) + line("M-19 7H19", "$eye", 3) + flat(oval(8, 7, 5), WHITE),
    "Cyclops": line(oval(0, 6, 10), "$eye", 3)
    + flat(oval(0, 6, 5), "$eye")
    + mirror(line("M16 6H22", "$eye")),
    "Winking": flat(oval(-14, 8, 5, 8), "$eye") + line("M20 2 9 8 20 13", "$eye", 3.5),
    "Starry": mirror(flat(star(14, 8, 11, 5), "$eye")),
}
EXPRESSIONS = {
    "Smile": line("M-8 23Q0 30 8 23", "$eye", 3),
    "Laugh": flat("M-9 21H9Q8 30 0 30T-9 21Z", "$eye"),
    "Waveform": line("M-15 25H-9L-5 21 0 29 5 21 9 25H15", "$eye"),
    "Speaker": line("M-10 24v2M-5 22v6M0 21v8M5 22v6M10 24v2", "$eye", 2.4),
    "Purring": mirror(line("M0 23Q4 30 9 23", "$eye", 2.6)),
}
ORNAMENTS = {
    "None": "",
    "Blush": mirror(flat(oval(20, 22, 5, 3), PINK, 0.8)),
    "Plaster": shape("M14-25 32-17 28-9 10-17Z", "#ffd9a8") + line("M19-18h.1M23-16h.1"),
    "Headset": line("M-45 20Q-44 42-18 39", width=3) + shape(oval(-16, 39, 6, 4), "$gem"),
    "Status lights": "".join(shape(oval(x, -18, 3), c) for x, c in ((14, "#5ce888"), (22, "#ff4d5e"))),
    "Moustache": mirror(shape("M0 33Q9 29 16 34Q26 37 26 27Q34 40 18 41Q8 41 0 37Z", "#8f4a2b")),
}
