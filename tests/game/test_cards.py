import io
import multiprocessing
import random

import pytest
from PIL import Image

from game.models import Edition
from game.pictures import cards, editions, originals, stockpile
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


async def test_the_cache_renders_a_card_once_and_forgets_the_oldest_when_full(monkeypatch):
    rendered = []
    monkeypatch.setattr(
        cards, "render_variant", lambda kind, key, variant: rendered.append(key) or bytes(100)
    )
    cache = CardCache(max_bytes=250)
    for key in "ababca":
        assert await cache.fetch([Card("builtin", key, 0)]) == [bytes(100)]
    assert rendered == list("abca")


def test_a_killed_painter_is_replaced():
    before = render_variant("builtin", FOX, 0)
    for painter in multiprocessing.active_children():
        painter.kill()
        painter.join()
    assert render_variant("builtin", FOX, 0) == before


def test_a_bank_painted_ahead_is_loaded_from_the_data_folder_by_the_next_process(db, monkeypatch):
    whole = editions.install_builtin()
    small = Edition.objects.create(bank=whole.bank, number=2, picture_ids=whole.picture_ids[:8], size=8)
    assert stockpile.paint_all(small) == 32
    gallery = Gallery(small, bytes(32))
    dealt = gallery.cards((8, 0, 0))
    painted = [render_variant(*card) for card in dealt]

    monkeypatch.setattr(stockpile, "cache", fresh := CardCache(2**20))
    monkeypatch.setattr(stockpile, "render_variant", None)
    monkeypatch.setattr("game.pictures.cards.render_variant", None)
    stockpile.paint_all(small)
    assert (gallery.is_painted, [fresh.get(card) for card in dealt]) == (True, painted)
