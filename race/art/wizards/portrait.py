"""Picks a wizard's traits and name, and stacks its parts."""

from race.art.artwork import Artwork, Picker
from race.art.magic import earned, sparks
from race.art.svg import GOLD, document, flat, line, mirror, oval, place, shape, solid, sparkle, tube
from race.art.wizards import faces, hair, regalia, robots
from race.art.wizards.backdrops import BACKDROPS, SKY
from race.art.wizards.familiars import FAMILIARS
from race.art.wizards.kinds import AI, KINDS, WARLOCK, Kind

TITLES = (
    "of the Mist",
    "the Bold",
    "the Swift",
    "of the Vale",
    "the Wise",
    "Stormrider",
    "the Sly",
    "of the Peaks",
    "Starchaser",
    "the Bright",
    "of the Cove",
    "the Wanderer",
    "Windwhistle",
    "the Unruly",
    "of the Deep",
    "Cloudcutter",
    "the Patient",
    "of the Glade",
    "Moonwatcher",
    "the Merry",
    "the Untamed",
    "of the Spire",
    "Quickspell",
    "the Curious",
    "Farflyer",
    "the Daring",
    "of the Embers",
    "Galeheart",
    "the Lucky",
    "of the North",
)
TRIMS = {
    "Gold": GOLD,
    "Cream": "#fff1d0",
    "Coral": "#ff7a6b",
    "Lilac": "#c98fff",
    "Aqua": "#6fe3e0",
    "Jet": "#3d3563",
}
GEMS = {
    "Ruby": "#ff4d6a",
    "Topaz": "#ffb13d",
    "Emerald": "#3fe08f",
    "Sapphire": "#45b5ff",
    "Amethyst": "#c67bff",
    "Opal": "#e5fbff",
}
METALS = {"Iron": "#9a95b5", "Verdigris": "#6fbfae", "Basalt": "#6b6490", "Silver": "#cfd8ec", "Gold": GOLD}
BODY = solid("M-60 104Q-60 58-14 52Q0 62 14 52Q60 58 60 104Z", "$robe")
ROBES = {
    "Trimmed": mirror(shape("M14 52 25 55 8 104H0V76Z", "$trim"), line("M42 82V102", "$robe_dark")),
    "Mantled": solid(
        "M-14 52Q-46 56-55 80Q-42 90-30 80Q-16 92 0 80Q16 92 30 80Q42 90 55 80Q46 56 14 52Q0 62-14 52Z",
        "$trim",
    ),
    "Sashed": shape("M-38 60-24 54 38 104H12Z", "$trim") + line("M-27 61 24 102", "$trim_dark", 1.4),
    "Striped": line("M-44 73Q0 84 44 73M-53 89Q0 100 53 89", "$trim", 5),
    "Scarf": solid("M12 60 28 58 36 96 19 98Z", "$trim")
    + line("M19 80 31 78M21 88 33 86", "$robe", 3)
    + tube("M-22 52Q0 68 22 52", "$trim", 11),
    "Laced": shape("M-16 56H16L12 104H-12Z", "$robe_dark")
    + line("M-11 66 11 76-10 86 9 96M11 66-11 76 10 86-9 96", "$trim", 1.8),
    "Starry": mirror(
        flat(sparkle(30, 72, 7) + sparkle(44, 90, 6) + sparkle(19, 92, 5) + oval(10, 72, 2), "$trim")
    ),
}


def _robot_head(pick: Picker, kind: Kind, palette: dict[str, str]) -> tuple[str, str]:
    """Return what lies behind the body and what lies over it, and add the head's colours to the palette."""
    palette |= {"skin": pick.trait("Casing", kind.skins), "eye": pick.trait("Eye colour", robots.LIGHTS)}
    face = pick.trait("Eyes", robots.EYES) + pick.trait("Expression", robots.EXPRESSIONS)
    head = pick.trait("Head", robots.HEADS) + robots.SCREEN + face + pick.trait("Ornament", robots.ORNAMENTS)
    return robots.NECK, kind.ears + head + pick.trait("Hat", kind.hats)


def _living_head(pick: Picker, kind: Kind, palette: dict[str, str]) -> tuple[str, str]:
    """Return the same as `_robot_head`, for the other four kinds."""
    palette |= {
        "skin": pick.trait("Skin", kind.skins),
        "eye": pick.trait("Eye colour", faces.EYE_COLOURS),
        "hair": pick.trait("Hair colour", kind.hair_colours),
    }
    if kind.beards:
        behind, over = pick.trait("Beard", kind.beards)
        nose = pick.trait("Moustache", hair.MOUSTACHES) + faces.BIG_NOSE
    else:
        behind, over = pick.trait("Hair", hair.STYLES)
        nose = faces.SMALL_NOSE
    face = pick.trait("Eyes", faces.EYES) + over + pick.trait("Expression", faces.EXPRESSIONS) + nose
    head = kind.ears + faces.HEAD + face + pick.trait("Ornament", faces.ORNAMENTS)
    return behind + faces.NECK, head + pick.trait("Hat", kind.hats)


def _name_words(pick: Picker, kind: Kind) -> dict[str, str]:
    given = pick.word("start", kind.name_starts.split()) + pick.word("ending", kind.name_endings.split())
    return {"Given": given, "Title": pick.word("title", TITLES)}


def wizard(kind: int, look: int, level: int) -> Artwork:
    style, pick = KINDS[kind], Picker(f"wizard {kind}", look)
    palette = {
        "sky": pick.trait("Sky", style.skies),
        "robe": pick.trait("Robe colour", style.cloths),
        "hat": style.cloths[pick.word("hat colour", list(style.cloths))],
        "trim": pick.trait("Trim", TRIMS),
        "gem": pick.trait("Gem", GEMS),
        "metal": pick.trait("Metal", METALS) if style is WARLOCK else METALS["Iron"],
    }
    behind, head = (_robot_head if style is AI else _living_head)(pick, style, palette)
    backdrop, robe = pick.trait("Backdrop", BACKDROPS), pick.trait("Robe", ROBES)
    familiar = pick.trait("Familiar", FAMILIARS)

    def draw() -> str:
        tilt = pick.number("tilt", 9) - 4
        figure = [
            style.behind,
            place(behind, turn=tilt),
            BODY + robe + style.shoulders,
            earned(regalia.ON_ROBE, level),
            place(head, turn=tilt),
        ]
        layers = [
            SKY + backdrop,
            earned(regalia.AURA, level),
            sparks(level, pick.number("sparks", 360)),
            place("".join(figure), 0, -2, 1.07),
            place(earned(regalia.STAFF, level), -76, 18, turn=-4),
            place(familiar, 69, 70, 1.1),
            earned(regalia.IN_FRONT, level),
        ]
        return document(layers, palette)

    return Artwork("{Given} {Title}", pick.traits, draw, _name_words(pick, style))
