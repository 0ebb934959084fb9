import re
from functools import partial
from xml.etree import ElementTree

import pytest
import resvg_py

from race.art import broom, rarity, spell, wizard

# Each takes a look and a level.
WIZARDS = {f"wizard {kind}": partial(wizard, kind) for kind in range(5)}
ITEMS = {"broom": lambda look, level: broom(look, look % 101, level)} | {
    f"spell {kind}": lambda look, level, kind=kind: spell(kind, look % 5, look, look % 101, level)
    for kind in range(5)
}
SUBJECTS = WIZARDS | ITEMS
TOP_LEVELS = dict.fromkeys(WIZARDS, 20) | dict.fromkeys(ITEMS, 10)


def pixels(artwork):
    return bytes(resvg_py.svg_to_bytes(svg_string=artwork.svg, width=64, height=64))


@pytest.mark.parametrize("subject", SUBJECTS)
def test_a_picture_is_small_and_self_contained(subject):
    for look in (*range(100), 2**32 - 1):
        artwork = SUBJECTS[subject](look, TOP_LEVELS[subject])
        elements = list(ElementTree.fromstring(artwork.svg).iter())
        tags = {element.tag.partition("}")[2] for element in elements}
        references = set(re.findall(r'(?:href="|url\()([^")]*)', artwork.svg))
        assert tags <= {"svg", "g", "path", "use", "radialGradient", "stop"}
        assert references <= {f"#{element.get('id')}" for element in elements}
        assert len(artwork.svg) < 13_000
        assert len(artwork.name) <= 28


@pytest.mark.parametrize("subject", SUBJECTS)
def test_the_look_decides_the_picture(subject):
    make = SUBJECTS[subject]
    assert make(7, 3).svg == make(7, 3).svg
    assert len({pixels(make(look, 1)) for look in range(5)}) == 5


@pytest.mark.parametrize("subject", SUBJECTS)
def test_levels_change_a_thumbnail_but_not_the_name_or_traits(subject):
    step = 2 if subject in WIZARDS else 1
    artworks = [SUBJECTS[subject](7, level) for level in range(step, TOP_LEVELS[subject] + 1, step)]
    assert len({pixels(artwork) for artwork in artworks}) == 10
    assert all(
        (artwork.name, artwork.traits) == (artworks[0].name, artworks[0].traits) for artwork in artworks
    )


def test_nearly_all_of_9999_wizards_have_traits_of_their_own():
    assert len({tuple(wizard(look % 5, look, 1).traits.values()) for look in range(9999)}) >= 9990


def test_a_spell_shows_its_affinity():
    assert len({pixels(spell(0, affinity, 7, 0, 1)) for affinity in range(5)}) == 5


def test_rarity_follows_strength_and_shows():
    assert [rarity(strength) for strength in (0, 59, 60, 89, 90, 98, 99, 100)] == [0, 0, 1, 1, 2, 2, 3, 3]
    assert len({pixels(broom(7, strength, 1)) for strength in (0, 59, 60, 90, 99)}) == 4
