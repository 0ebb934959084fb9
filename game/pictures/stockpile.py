"""A whole bank's cards, painted before any game needs them."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from threading import Thread

from django.conf import settings

from game.pictures.cards import Card, cache
from game.pictures.gallery import pictures_of
from game.pictures.models import Bank, Edition
from game.pictures.painters import PAINTERS
from game.pictures.painting import VARIANTS


def paint_all(edition: Edition) -> int:
    """Paint what the data folder lacks, and return the number of the edition's cards."""
    with ThreadPoolExecutor(PAINTERS) as threads:
        return sum(1 for _ in threads.map(cache.get, _cards_of(edition)))


def load_in_background(edition: Edition) -> Thread:
    """Fill this process's cache. It paints one card at a time, which leaves a painter for the players."""
    cards = _cards_of(edition)

    def load() -> None:
        cache.read(cards)
        with suppress(RuntimeError):  # The painters take no more work once the process is ending.
            if sum(len(cache.get(card)) for card in cards) <= settings.PICTURE_CACHE_BYTES:
                cache.painted_editions.add(edition.pk)

    thread = Thread(target=load, name="cards-all", daemon=True)
    thread.start()
    return thread


def _cards_of(edition: Edition) -> list[Card]:
    if (kind := edition.bank.kind) == Bank.Kind.UNSPLASH:
        return []
    return [Card(kind, each.key, variant) for each in pictures_of(edition) for variant in range(VARIANTS)]
