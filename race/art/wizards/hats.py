"""What each kind of wizard wears on its head, between y = −8 and −84."""

from race.art.magic import WING, gem
from race.art.svg import (
    GOLD,
    IVORY,
    WHITE,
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

HELM = (
    solid("M-35-8Q-36-50 0-50T35-8Z", "$metal")
    + line("M-25-28Q-21-40-10-43", WHITE, 3, 0.7)
    + shape("M-37-17Q0-22 37-17V-5L6-7 0 2-6-7-37-5Z", "$metal_dark")
    + mirror(line("M16-13h.1M29-12h.1", "$metal_light", 3.4))
    + gem(0, -26, 11, "$gem")
)
WARLOCK = {
    "Horned helm": mirror(
        solid("M28-18Q68-16 68-48Q67-64 56-74Q58-40 24-40Z", IVORY),
        line("M44-42 48-22M54-51 66-40", width=1.6),
    )
    + HELM,
    "Ram helm": HELM
    + mirror(
        solid("M20-42Q40-66 62-44Q76-22 58-6Q44 2 38-12Q52-10 54-24Q50-40 32-26Z", IVORY),
        line("M38-53 40-31M58-47 49-32M68-26 54-24", width=1.6),
    ),
    "Antler helm": mirror(tube("M24-38Q52-46 54-76M40-46Q32-58 35-70M50-56Q64-56 70-66", IVORY, 5.5)) + HELM,
    "Crystal helm": repeat(
        shape("M-8-40-10-66 0-80 10-66 8-40Z", "$gem") + flat("M-6-44-8-65 0-76V-44Z", WHITE, 0.5),
        ["rotate(30)translate(0 4)", "rotate(-30)translate(0 4)"],
    )
    + HELM,
    "Winged helm": mirror(place(WING, 30, -20, 0.8, -6)) + HELM,
    "Stone crown": solid("M-32-14Q0-70 32-14Z", "$hair")
    + solid("M-35-6-42-50-24-34-18-58-7-40 0-68 7-40 18-58 24-34 42-50 35-6Q0-12-35-6Z", "$metal")
    + line("M-35-19Q0-25 35-19")
    + gem(0, -28, 11, "$gem")
    + mirror(gem(23, -22, 6, "$gem")),
    "Volcano helm": glow(0, -60, 40, "#ffb13d")
    + solid("M-14-46Q-26-64-12-76Q-10-66-4-66Q-6-78 6-86Q6-72 14-70L20-76Q26-58 14-46Z", "#ff7a2e")
    + solid("M-39-6-17-52H17L39-6Q0-13-39-6Z", "#5d5078")
    + shape("M-17-52H17L22-38Q16-32 12-39Q10-20 3-24L0-38Q-8-28-11-39Q-18-32-22-39Z", GOLD),
}

LEAF = solid("M0 0Q-13-14 0-32Q13-14 0 0Z", "$hat") + line("M0-3V-20", "$hat_dark", 1.5)
QUILL = solid("M0 0Q-6-36 34-52Q36-36 26-26L20-26 22-20Q14-6 0 0Z", WHITE) + line(
    "M0 0Q8-24 25-41", "$gem", 2
)
HALF_BLOOD = {
    "Feather cap": place(QUILL, 16, -28)
    + solid("M-32-20Q-22-48-4-64Q20-48 32-20Z", "$hat")
    + solid("M-43-8-35-27Q0-22 36-28L44-8Q0-15-43-8Z", "$trim"),
    "Paper boat": shape("M-30-26 0-72 30-26Z", WHITE)
    + flat("M0-69 28-27H0Z", "#d9d5f0")
    + line("M-12-40H-4M-17-33H-4", "$hat", 2.4)
    + solid("M-56-36-24-26H24L56-36 36-9Q0-14-36-9Z", WHITE)
    + line("M-34-18Q0-22 34-18", "$hat", 3),
    "Toadstool": shape(oval(0, -17, 46, 8), IVORY)
    + solid("M-56-20Q-48-68 0-68T56-20Q0-30-56-20Z", "#ff5262")
    + flat(
        oval(-26, -44, 9, 7)
        + oval(6, -55, 8, 5)
        + oval(30, -39, 8, 7)
        + oval(1, -35, 5, 4)
        + oval(-43, -29, 4, 3),
        IVORY,
    ),
    "Leaf crown": repeat(place(LEAF, 0, -24), [f"rotate({a} 0 10)" for a in (-46, 46, -23, 23)])
    + tube("M-34-11Q0-32 34-11", GOLD, 3.5)
    + gem(0, -22, 9, "$gem"),
    "Beret": place(QUILL, -18, -32, 0.9, -62)
    + tube("M8-50 11-58", "$hat", 3)
    + solid("M-33-16Q-52-36-14-49Q30-58 50-32Q54-18 33-16Z", "$hat")
    + tube("M-32-14Q0-22 32-14", "$trim", 5)
    + solid(oval(-20, -28, 6), "$gem"),
    "Elf cap": solid("M-33-18Q-28-66 14-66Q50-64 58-32Q42-48 28-44L33-18Z", "$hat")
    + line("M-22-38Q2-46 25-36M-6-57Q12-60 24-50", "$trim", 4)
    + tube("M-32-14Q0-24 32-14", "$trim", 8)
    + solid(oval(58, -28, 7), GOLD),
    "Blossom wreath": mirror(place(LEAF, 26, -20, 0.9, 55), place(LEAF, 10, -28, 0.9, 20))
    + repeat(
        solid(star(0, -30, 13, 9, 6), "#ffb3d4") + shape(oval(0, -30, 4), GOLD),
        [f"rotate({a} 0 22)" for a in (-44, 44, -22, 22)],
    ),
}

AI = {
    "Antenna": tube("M0-28V-52", "$metal", 2)
    + glow(0, -60, 22, "$gem")
    + solid(oval(0, -60, 9), "$gem")
    + shape("M-12-28-8-37H8L12-28Z", "$hat"),
    "Twin coils": mirror(
        tube("M18-28 28-60", "$metal", 2),
        tube("M15-40 27-37M18-48 30-45", "$hat", 2.5),
        solid(oval(29, -64, 7), "$gem"),
    )
    + line("M-20-65-10-72-4-59 5-72 11-61 20-66", WHITE, 2.6),
    "Propeller": tube("M0-46V-62", "$metal", 2)
    + mirror(solid("M0-62Q30-76 42-64Q30-54 0-62Z", "$gem"))
    + shape(oval(0, -62, 4), GOLD)
    + solid("M-27-27Q-24-52 0-52T27-27Z", "$hat")
    + shape("M-10-27Q-9-46 0-52Q9-46 10-27Z", "$trim"),
    "Shear crest": mirror(solid("M-6-30Q2-62 28-80Q28-50 6-28Z", "#eaf8ff"), line("M8-44 21-66", "$gem"))
    + solid("M-15-27A15 15 0 0 1 15-27Z", "$hat")
    + shape(oval(0, -34, 3), GOLD),
    "Circuit hat": solid("M-26-30 4-84 26-30Z", "$hat")
    + line("M-10-34V-44L0-52V-62M12-34V-46", "$eye", 2)
    + flat(oval(0, -63, 3.4) + oval(12, -47, 3.4), "$eye")
    + solid("M-50-25Q0-44 50-25Q0-17-50-25Z", "$hat"),
    "Cat ears": mirror(solid("M10-28 34-60 36-18Z", "$skin"), flat("M19-30 31-47 32-26Z", "$gem")),
    "Bright idea": glow(0, -60, 38, "#fff3a6")
    + solid("M-9-38Q-9-46-15-51A19 19 0 1 1 15-51Q9-46 9-38Z", "#fff3a6")
    + line("M-3-39-7-60 0-55 7-60 3-39", "#ff8a3d")
    + shape("M-10-39H10V-28H-10Z", "$metal"),
}

CUFF = solid("M-38-7Q-41-16-35-24Q0-33 35-24Q41-16 38-7Q0-16-38-7Z", "$trim")
SORCERER = {
    "Sun cap": solid("M-31-22Q-30-52-10-66H10Q30-52 31-22Z", "$hat")
    + line("M-25-42Q0-50 25-42", GOLD, 5)
    + solid(star(0, -70, 16, 9, 8), GOLD)
    + shape(oval(0, -70, 5), "$gem")
    + CUFF
    + gem(0, -22, 9, "$gem"),
    "Starry cap": solid("M-32-22Q-22-74 10-76Q38-76 50-50Q32-60 22-52L32-22Z", "$hat")
    + flat(star(-10, -42, 8, 3.6) + star(8, -62, 6, 2.7) + star(14, -38, 5, 2.2), WHITE)
    + CUFF
    + solid(star(52, -42, 11, 5.5), GOLD),
    "Turban": solid("M0-44Q-14-68 6-82Q16-62 0-44Z", WHITE)
    + solid("M-34-4Q-56-30-30-50Q0-66 30-50Q56-30 34-4Q14-8 0-18Q-14-8-34-4Z", "$hat")
    + mirror(line("M0-18Q20-40 38-42M12-12Q30-24 43-24M0-34Q10-48 22-53", "$hat_dark"))
    + solid(oval(0, -32, 11, 13), GOLD)
    + gem(0, -32, 8, "$gem"),
    "Sun crown": repeat(
        shape("M-8-24 0-72 8-24Z", GOLD) + flat("M-5-28 0-62V-28Z", WHITE, 0.6),
        [f"rotate({a} 0 4)" for a in (-44, 44, -22, 22)],
    )
    + solid("M-33-16Q-28-44 0-44T33-16Z", "$hat")
    + CUFF
    + gem(0, -23, 11, "$gem"),
    "Pilgrim hat": solid("M-62-10Q-40-32 0-32T62-10Q0-16-62-10Z", "$hat")
    + solid("M-28-26Q-16-48-14-66L-30-72Q2-94 12-62Q16-44 28-26Q0-18-28-26Z", "$hat")
    + tube("M-25-29Q0-22 25-29", "$trim", 5)
    + solid(oval(0, -27, 7), "$gem"),
    "Orrery": tube(oval(0, -54, 36, 9), GOLD, 1.5)
    + solid("M-30-22-8-50H8L30-22Z", "$hat")
    + glow(0, -62, 30, WHITE)
    + solid(oval(0, -62, 14), GOLD)
    + solid(oval(-35, -54, 7), "$gem")
    + solid(oval(33, -58, 5), "#4fd8ff")
    + CUFF,
}

BRIM = solid("M-72-8Q-44-34 0-32Q44-36 72-16Q40-6 0-10Q-36-12-72-8Z", "$hat")
BAND = shape("M-28-24-24-37Q0-32 24-37L28-24Q0-17-28-24Z", "$trim")
BUCKLE = shape("M-8-37H8V-19H-8Z", GOLD) + shape("M-3-32H3V-24H-3Z", "$hat_dark")
CROOKED = solid("M-27-26Q-20-62 2-80L30-76 44-56 20-62Q18-44 27-26Z", "$hat")
WITCH = {
    "Crooked": BRIM + CROOKED + line("M-13-48Q-9-62 1-71", "$hat_light", 2.6) + BAND + BUCKLE,
    "Curled": BRIM
    + solid("M27-26Q22-80-14-82Q-44-80-40-58Q-34-46-24-54Q-34-58-28-65Q-12-68-27-26Z", "$hat")
    + BAND
    + shape("M6-44A13 13 0 1 0 14-25A10 10 0 0 1 6-44Z", GOLD)
    + flat(sparkle(0, -60, 7), "$trim"),
    "Patched": BRIM
    + solid("M-27-26-14-58-22-82 10-66 27-26Z", "$hat")
    + shape("M-6-58 8-60 12-45-3-42Z", "$gem")
    + line("M-8-52h5M7-53h6M2-62v5M4-46v5", width=1.3)
    + BAND
    + line("M56-12V8", WHITE, 1)
    + line("M48 8 64 18M64 8 48 18M46 13H66", width=1.6)
    + shape(oval(56, 13, 4), "#3d3563"),
    "Candlelit": BRIM
    + CROOKED
    + BAND
    + mirror(
        glow(44, -50, 16, GOLD),
        shape("M39-24V-42H49V-22Z", IVORY),
        shape("M44-58Q53-45 44-44Q35-45 44-58Z", "#ffab2e"),
    )
    + gem(0, -28, 9, "$gem"),
    "Batwing": BRIM
    + mirror(solid("M18-36Q32-42 38-64Q60-56 62-34Q54-42 48-33Q40-40 34-29Z", "$hat_dark"))
    + solid("M-27-26 0-84 27-26Z", "$hat")
    + BAND
    + gem(0, -29, 10, "$gem"),
    "Rose hat": BRIM
    + CROOKED
    + BAND
    + place(LEAF.replace("$hat", "$trim"), -22, -30, 0.9, -65)
    + repeat(
        solid(star(-20, -31, 12, 10, 5), "#ff5277") + line("M-20-31q4-3 0-5q-7 1-5 8q6 5 11-2", width=1.4),
        ["translate(14-5)scale(.72)"],
    ),
    "Pumpkin": BRIM
    + tube("M0-62Q0-74 9-76", "#4fae55", 5)
    + solid(oval(0, -43, 33, 23), "#ff8a2a")
    + mirror(line("M8-65Q28-50 20-26", "#c4541c", 1.6), shape("M5-44 11-54 17-44Z", "#fff3a6"))
    + shape("M-16-37-7-34 0-38 7-34 16-37Q0-18-16-37Z", "#fff3a6"),
}
