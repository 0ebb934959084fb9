import io
import multiprocessing
import random

import pytest
from PIL import Image

from game.models import Edition
from game.pictures import cards, disk, editions, originals, stockpile
from game.pictures.cards import Card, CardCache
from game.pictures.editions import install_builtin
from game.pictures.gallery import Gallery
from game.pictures.painting import MAX_CARD_BYTES, VARIANTS
from game.pictures.variants import render_variant

FOX = "openmoji:1F98A"


def store_photo(key, image):
    originals.photo_path(key).parent.mkdir(exist_ok=True)
    image.save(originals.photo_path(key), lossless=True)


def opened(encoded):
    return Image.open(io.BytesIO(encoded)).convert("RGB")


def test_variants_differ_in_background_and_keep_the_pictures_colour():
    store_photo("red", Image.new("RGBA", (384, 384), (200, 30, 40, 255)))
    variants = [opened(render_variant("folder", "red", number)) for number in range(VARIANTS)]
    assert len({variant.getpixel((0, 0)) for variant in variants}) == VARIANTS
    for variant in variants:
        assert variant.getpixel((112, 112)) == pytest.approx((200, 30, 40), abs=6)


def test_even_pure_noise_fits_a_cards_budget():
    store_photo("noise", Image.frombytes("RGB", (128, 128), random.Random(1).randbytes(3 * 128 * 128)))
    assert len(render_variant("folder", "noise", 0)) <= MAX_CARD_BYTES


def test_a_variant_is_the_same_in_every_process_but_not_on_another_site(settings):
    ours = render_variant("builtin", FOX, 0)
    assert render_variant("builtin", FOX, 0) == ours
    settings.SECRET_KEY = "another site"
    assert render_variant("builtin", FOX, 0) != ours


@pytest.mark.django_db
def test_the_decks_never_share_a_variant_and_use_all_of_them():
    gallery = Gallery(install_builtin(), bytes(32))
    deals = [gallery.cards((8, 0, shuffle)) for shuffle in range(50)]
    top = {card.variant for deal in deals for card in deal[:6]}
    bottom = {card.variant for deal in deals for card in deal[6:]}
    assert (top & bottom, top | bottom) == (set(), set(range(VARIANTS)))


@pytest.fixture
def painted(monkeypatch, settings, tmp_path):
    """The keys that have been painted, in an empty data folder."""
    settings.DATA_DIR, keys = tmp_path, []

    def paint(kind, key, variant):
        keys.append(key)
        return render_variant(kind, FOX, variant)

    monkeypatch.setattr(cards, "render_variant", paint)
    return keys


async def test_the_cache_forgets_the_oldest_when_full_but_paints_a_card_once(painted):
    fox = render_variant("builtin", FOX, 0)
    cache = CardCache(max_bytes=2 * len(fox))
    for key in "ababca":
        assert await cache.fetch([Card("builtin", key, 0)]) == [fox]
    assert painted == list("abc")
    assert [cache.has([Card("builtin", key, 0)]) for key in "abc"] == [True, False, True]


@pytest.mark.parametrize(("kept_bytes", "paintings"), [(None, 1), (0, 2), (100, 2)])
def test_the_next_process_paints_only_a_card_that_was_cut_short(painted, tmp_path, kept_bytes, paintings):
    card = Card("builtin", FOX, 0)
    whole = CardCache(2**20).get(card)
    (file,) = (tmp_path / "cards").iterdir()
    file.write_bytes(whole[:kept_bytes])
    assert (CardCache(2**20).get(card), len(painted)) == (whole, paintings)


def test_a_card_that_cannot_be_kept_is_still_dealt(painted, tmp_path):
    (tmp_path / "cards").touch()
    assert CardCache(2**20).get(Card("builtin", FOX, 0)) == render_variant("builtin", FOX, 0)


def test_the_data_folder_keeps_a_bounded_number_of_cards(painted, tmp_path, monkeypatch):
    monkeypatch.setattr(disk, "MAX_FILES", 2)
    monkeypatch.setattr(disk, "PRUNE_EVERY", 1)
    for key in "abcd":
        CardCache(2**20).get(Card("builtin", key, 0))
    assert len(list((tmp_path / "cards").iterdir())) == 2


def test_a_killed_painter_is_replaced():
    before = render_variant("builtin", FOX, 0)
    for painter in multiprocessing.active_children():
        painter.kill()
        painter.join()
    assert render_variant("builtin", FOX, 0) == before


def test_a_bank_painted_ahead_is_loaded_from_the_data_folder_by_the_next_process(db, monkeypatch):
    whole = editions.install_builtin()
    small = Edition.objects.create(bank=whole.bank, number=2, picture_ids=whole.picture_ids[:8], size=8)
    monkeypatch.setattr(stockpile, "cache", CardCache(2**20))
    assert stockpile.paint_all(small) == 32
    dealt = Gallery(small, bytes(32)).cards((8, 0, 0))
    painted = [render_variant(*card) for card in dealt]

    monkeypatch.setattr(stockpile, "cache", fresh := CardCache(2**20))
    monkeypatch.setattr(cards, "render_variant", None)
    stockpile.load_in_background(small).join()
    assert (fresh.painted_editions, fresh.has(dealt)) == ({small.pk}, True)
    assert [fresh.get(card) for card in dealt] == painted
