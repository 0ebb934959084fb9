"""Scenery behind a wizard, in tones of `$sky`."""

from race.art.svg import CANVAS, WHITE, flat, glow, line, mirror, oval, repeat, star

SKY = flat(CANVAS, "$sky_dark") + glow(0, 0, 165, "$sky") + glow(0, 0, 100, "$sky_light", 0.9)
FAR, NEAR = 0.45, 0.85
BACKDROPS = {
    "Peaks": flat("M-100 10-74-36-40 20 30 10 72-44 100 0V100H-100Z", "$sky_dark", FAR)
    + flat("M-74-36-63-18-71-21-76-14-80-21-86-15ZM72-44 85-24 77-27 72-19 67-27 56-23Z", WHITE, 0.8)
    + flat("M-100 44-80 18-40 60H40L84 12 100 32V100H-100Z", "$sky_dark", NEAR),
    "Forest": mirror(
        repeat(
            flat("M84-54 98-24H91L104 4H95L110 36H88V100H80V36H58L73 4H64L77-24H70Z", "$sky_dark", 0.65),
            ["translate(-4 34)scale(.75)"],
        ),
        flat("M0 70Q60 44 100 56V100H0Z", "$sky_dark", NEAR),
    ),
    "Castle": mirror(
        flat("M0 40H50V20H57V26H64V20H70V-22H65L80-58 95-22H90V16H100V100H0Z", "$sky_dark", NEAR),
        flat("M77-2V-10Q80-16 83-10V-2ZM77 24V16Q80 10 83 16V24Z", "#fff3a6"),
        flat("M80-57V-70L92-66 81-62Z", WHITE, 0.8),
    ),
    "Clouds": repeat(
        flat("M-100-44a11 11 0 0 1 14-12a14 14 0 0 1 27-1a8 8 0 1 1 3 13Z", WHITE, 0.55),
        ["translate(152 24)", "translate(118-44)scale(.7)", "translate(-12 66)"],
    )
    + mirror(flat("M0 70 40 60a18 18 0 0 1 28-14a20 20 0 0 1 32-16V100H0Z", WHITE, 0.45)),
    "Moonrise": flat(CANVAS, "#1a1140", 0.3)
    + glow(64, -64, 44, WHITE, 0.5)
    + flat(oval(64, -64, 22), "#fff8dc")
    + flat(oval(58, -70, 5) + oval(72, -57, 4) + oval(72, -73, 2), "$sky", 0.3)
    + flat(star(-72, -72, 6, 2.6) + star(-48, -86, 4, 1.7) + star(86, -14, 4, 1.7), WHITE)
    + flat("M-100 44Q-60 26 0 60Q60 24 100 38V100H-100Z", "$sky_dark"),
    "Cavern": mirror(
        flat("M0-100H100V10L91-46 84-28 75-76 66-56 55-88 44-78 34-94Z", "$sky_dark"),
        flat("M66 100 58 30 66 14 76 28 80 60 82 6 92-10 100 6V100Z", "$sky_light", 0.7),
        flat("M66 14 76 28 82 100H72ZM92-10 100 6V100H90Z", "$sky_dark", FAR),
    ),
    "Cove": flat("M-100 26H100V100H-100Z", "$sky_dark", 0.7)
    + flat("M56 26A21 21 0 0 1 98 26Z", "#fff8dc", 0.9)
    + mirror(line("M58 36q6 5 12 0q6 5 12 0q6 5 12 0M70 52q6 5 12 0q6 5 12 0", WHITE, 2, 0.6))
    + line("M60-62q6-6 11 1q5-7 11-1M-84-68q5-5 9 1q4-6 9-1", WHITE),
    "Rainbow": "".join(
        line(oval(0, 20, 106 - 8 * n), colour, 8.4, 0.85)
        for n, colour in enumerate(("#ff6b81", "#ffb14d", "#ffee70", "#7df0a8", "#6fc9ff"))
    ),
}
