import re
import runpy
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from PIL import Image

from game.pictures.builtin import catalogue, draw

closest_pairs = runpy.run_path(str(Path(__file__).parents[2] / "scripts/contact-sheets"))["closest_pairs"]

KEYS = [drawing.key for drawing in catalogue()]
FOX, ANCHOR = "openmoji:1F98A", "fontawesome:anchor"
LEAST_DIFFERENCE = 30

LOOK_ALIKES = {
    "clock faces": ("openmoji:1F550", "openmoji:1F551"),
    "smileys": ("openmoji:1F600", "openmoji:1F603"),
    "mirror images": ("openmoji:1F50D", "openmoji:1F50E"),
    "quarter turns": ("fontawesome:arrow-up", "fontawesome:arrow-right"),
    "badges": ("fontawesome:file-circle-plus", "fontawesome:file-circle-minus"),
}

UNWANTED = {
    "rude gestures": "openmoji:(1F595|1F44C|1F92C).*|fontawesome:hand-(middle-finger|fist)",
    "guns and bombs": "openmoji:(1F52B|1F4A3)|fontawesome:(gun|bomb|.*rifle|.*military.*|.*combatant)",
    "drugs": "openmoji:(1F6AC|1F489|1F48A)|fontawesome:(cannabis|bong|joint|smoking|syringe|pills)",
    "sex and gore": "openmoji:(1F3E9|1F459|1FAE6|1F51E|1FA78)",
    "religion": "openmoji:(271D|2721|262A|262F|2638|26EA|1F549|1F54[B-E]|1FAAC)"
    "|fontawesome:(cross|church|mosque|synagogue|kaaba|om|khanda|star-of-david|star-and-crescent)",
    "politics": "openmoji:1F3F4.*(?<!2620-FE0F)|fontawesome:(democrat|republican)",
    "brands": "openmoji:E0[45].|fontawesome:(font-awesome|web-awesome|jedi|bitcoin-sign)",
    "contested flags": "openmoji:(1F1F9-1F1FC|1F1FD-1F1F0|1F1EA-1F1ED|1F1F5-1F1F8|1F1EE-1F1F1)",
    "clock faces": "openmoji:1F5(5.|6[0-7])",
}


def test_bank_has_a_different_drawing_for_each_of_the_1900_levels() -> None:
    assert len(KEYS) == len(set(KEYS)) == 1900


def test_every_drawing_is_fully_credited() -> None:
    licences = {"openmoji": ("CC BY-SA 4.0", "by-sa"), "fontawesome": ("CC BY 4.0", "by")}
    for drawing in catalogue():
        source, name = drawing.key.split(":")
        licence, slug = licences[source]
        assert all(value for name, value in vars(drawing).items() if name != "tier"), drawing
        assert drawing.tier in ((0, 2) if source == "openmoji" else (1, 2)), drawing
        assert not drawing.title[0].islower(), drawing
        assert (drawing.author == "Fonticons, Inc.") == (source == "fontawesome"), drawing
        assert drawing.source_url.startswith(f"https://{source}."), drawing
        assert name in drawing.source_url, drawing
        assert drawing.licence == licence, drawing
        assert drawing.licence_url == f"https://creativecommons.org/licenses/{slug}/4.0/", drawing


@pytest.mark.lengthy
def test_every_drawing_is_centred_fills_its_square_and_shows_on_white() -> None:
    for key in KEYS:
        picture = draw(key, 48)
        left, top, right, bottom = picture.getbbox() or (0, 0, 0, 0)
        assert max(right - left, bottom - top) >= 44, key
        assert abs(left + right - 48) <= 3, key
        assert abs(top + bottom - 48) <= 3, key
        on_white = Image.alpha_composite(Image.new("RGBA", picture.size, "white"), picture)
        assert sum(on_white.convert("L").histogram()[:170]) >= 0.05 * 48 * 48, key


@pytest.mark.lengthy
def test_no_two_drawings_are_nearly_identical() -> None:
    assert [pair for pair in closest_pairs(KEYS, 10) if pair[0] < LEAST_DIFFERENCE] == []


@pytest.mark.parametrize("pair", LOOK_ALIKES.values(), ids=LOOK_ALIKES)
def test_measure_finds_known_look_alikes(pair: tuple[str, str]) -> None:
    ((difference, *found),) = closest_pairs([pair[0], FOX, ANCHOR, pair[1]], 1)
    assert tuple(found) == pair
    assert difference < LEAST_DIFFERENCE


@pytest.mark.parametrize("pattern", UNWANTED.values(), ids=UNWANTED)
def test_unwanted_drawings_are_left_out(pattern: str) -> None:
    assert [key for key in KEYS if re.fullmatch(pattern, key)] == []


@pytest.mark.parametrize("key", ["openmoji:1F550", "fontawesome:arrow-left"])
def test_drawing_that_is_not_in_the_list_still_draws(key: str) -> None:
    assert key not in KEYS
    picture = draw(key, 256)
    assert (picture.mode, picture.size) == ("RGBA", (256, 256))
    assert picture.getchannel("A").getextrema() == (0, 255)


@pytest.mark.parametrize("key", ["", "openmoji:0", "other:anchor", "fontawesome:../brands/github"])
def test_key_of_neither_package_is_refused(key: str) -> None:
    with pytest.raises(KeyError):
        draw(key, 48)


def test_threads_draw_the_same_pixels() -> None:
    keys = KEYS[::50]
    with ThreadPoolExecutor(4) as threads:
        pictures = list(threads.map(lambda key: draw(key, 64).tobytes(), keys))
    assert pictures == [draw(key, 64).tobytes() for key in keys]
