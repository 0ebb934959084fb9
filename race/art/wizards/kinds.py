"""What sets the five kinds of wizard apart: colours, shoulders, names and the tables they pick from."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from race.art.svg import WHITE, flat, line, mirror, shape, solid
from race.art.wizards import faces, hair, hats, robots


@dataclass(frozen=True)
class Kind:
    skies: Mapping[str, str]
    cloths: Mapping[str, str]
    skins: Mapping[str, str]
    hats: Mapping[str, str]
    # A given name is one of the starts and one of the endings.
    name_starts: str
    name_endings: str
    ears: str = faces.EARS
    behind: str = ""
    shoulders: str = ""
    hair_colours: Mapping[str, str] = field(default_factory=dict)
    beards: Mapping[str, tuple[str, str]] = field(default_factory=dict)


WARLOCK = Kind(
    skies={"Ember": "#f5642e", "Sunset": "#ff8a3d", "Coral": "#ff7466", "Magma": "#e8413a", "Ash": "#a06a80"},
    cloths={
        "Rust": "#c8451f",
        "Oxblood": "#94263c",
        "Leather": "#8f5a34",
        "Slate": "#5b6288",
        "Pine": "#3d7a55",
        "Obsidian": "#3a3058",
    },
    skins=faces.SKINS | {"Granite": "#aaa6c2"},
    hats=hats.WARLOCK,
    name_starts="Bor Dur Grom Thra Kor Hal Brun Mag Tor Ulf Gar Skar Dro Bal Krag Hrol",
    name_endings="gar din nak mund rik dal grim var bek dun mar ki",
    shoulders=mirror(
        shape("M34 66 46 51 66 55 77 76 68 92 42 87Z", "$metal"),
        flat("M37 65 47 53 64 57 56 70Z", "$metal_light"),
        line("M56 70 51 79 59 86", "$gem", 2.6),
    ),
    hair_colours=faces.HAIR_COLOURS,
    beards=hair.WARLOCK_BEARDS,
)
HALF_BLOOD = Kind(
    skies={"Meadow": "#45cf7c", "Mint": "#4fdcae", "Spring": "#8fd64f", "Jade": "#1fae8a", "Lime": "#b0e04a"},
    cloths={
        "Leaf": "#25b573",
        "Fern": "#2c7f52",
        "Teal": "#1a9aa5",
        "Olive": "#8aa832",
        "Russet": "#c9693a",
        "Parchment": "#f5e6c0",
    },
    skins=faces.SKINS | {"Moonlit": "#c5d2ff"},
    hats=hats.HALF_BLOOD,
    name_starts="Ael Fen Lir Syl Tam Wil Eld Row Bri Lin Fae Nim Pip Ash Quil Ily",
    name_endings="a wyn ith o ara en iel ow ick is ora et",
    ears=faces.POINTED_EARS,
    behind=mirror(
        shape("M30 74Q50 36 88 18L82 42 90 42 78 62 85 66 56 92Z", WHITE),
        line("M48 68 82 42M52 78 78 62", "$sky", 2),
    ),
    hair_colours=faces.HAIR_COLOURS,
)
AI = Kind(
    skies={
        "Azure": "#2f9bf0",
        "Cyan": "#2cc4e8",
        "Cobalt": "#4272f0",
        "Ice": "#6fb8e8",
        "Deep sea": "#1f5f9f",
    },
    cloths={
        "Cobalt": "#2456d6",
        "Navy": "#2c3585",
        "Teal": "#1a9aa5",
        "Sky": "#3fb0ff",
        "Magenta": "#d6459a",
        "Chrome": "#cfdaee",
    },
    skins=robots.CASINGS,
    hats=hats.AI,
    name_starts="Vox Cog Ax Zet Hex Pix Vol Quan Syn Neb Bit Tek Ohm Gig Lum Rad",
    name_endings="el on ix tron ium o a ic us bolt ex ara",
    ears=robots.EARS,
    behind=mirror(solid("M36 80Q52 38 84 20Q86 62 58 92Z", "#eaf8ff"), line("M54 74 75 38", "$sky", 2.4)),
)
SORCERER = Kind(
    skies={
        "Noon": "#ffc233",
        "Dawn": "#ffab52",
        "Honey": "#f0a81f",
        "Lemon": "#f5d83f",
        "Rose gold": "#ff9a85",
    },
    cloths={
        "Ivory": "#fff6e0",
        "Saffron": "#ffb01f",
        "Royal": "#4560d9",
        "Crimson": "#d63a4f",
        "Sky": "#7cc8ff",
        "Midnight": "#33307a",
    },
    skins=faces.SKINS | {"Gilded": "#ffdb6e"},
    hats=hats.SORCERER,
    name_starts="Sol Aur Hel Luc Cas Alb Zeph Or Ser Eli Bal Cyr Ign Amar Ptol Val",
    name_endings="ius an ion azar emy ian us andor iel eon im amon",
    behind=line("M-40 52A64 64 0 1 1 40 52", WHITE, 5, 0.9)
    + mirror(solid("M14 66 26 40 54 26 44 72Z", "$trim")),
    hair_colours=faces.GREY_HAIR_COLOURS,
    beards=hair.SORCERER_BEARDS,
)
WITCH = Kind(
    skies={
        "Violet": "#9a55f0",
        "Orchid": "#c45fe0",
        "Indigo": "#7560f0",
        "Twilight": "#a573d6",
        "Blood moon": "#c2377e",
    },
    cloths={
        "Violet": "#5f2cc0",
        "Midnight": "#372a78",
        "Plum": "#8f2a80",
        "Soot": "#443c5e",
        "Hemlock": "#1f7570",
        "Bone": "#ece4f5",
    },
    skins={"Green": "#b5eda0", "Lilac": "#dcc5ff"} | faces.SKINS | {"Spectral": "#b5f1ff"},
    hats=hats.WITCH,
    name_starts="Mor Hec Bel Rav Nyx Grim Ves Sab Lil Cir Agn Hel Mal Wyn Thes Zel",
    name_endings="wen a ina ith ora ella ara essa ia una ys ette",
    shoulders=mirror(solid("M0 62 12 50 42 44 34 70Z", "$trim")),
    hair_colours=faces.HAIR_COLOURS,
)
KINDS = (WARLOCK, HALF_BLOOD, AI, SORCERER, WITCH)
