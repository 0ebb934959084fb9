"""A whole bank's cards, painted once into the data folder, for a site too busy to paint as it goes."""

from concurrent.futures import ThreadPoolExecutor
from uuid import uuid4

from django.conf import settings
from django.utils.crypto import salted_hmac

from game.pictures.cards import Card, cache
from game.pictures.gallery import pictures_of
from game.pictures.models import Bank, Edition
from game.pictures.painters import PAINTERS
from game.pictures.painting import VARIANTS
from game.pictures.variants import render_variant


def paint_all(edition: Edition) -> int:
    """Paint what is missing, load all into this process's cache, and say how many cards that is."""
    if (kind := edition.bank.kind) == Bank.Kind.UNSPLASH:
        return 0
    (settings.DATA_DIR / "cards").mkdir(exist_ok=True)
    cards = [
        Card(kind, picture.key, variant) for picture in pictures_of(edition) for variant in range(VARIANTS)
    ]
    with ThreadPoolExecutor(PAINTERS) as threads:
        size = sum(threads.map(_load, cards))
    if size <= settings.PICTURE_CACHE_BYTES:
        cache.painted_editions.add(edition.pk)
    return len(cards)


def _load(card: Card) -> int:
    # Named with the site's secret, as the variants depend on it.
    path = settings.DATA_DIR / "cards" / f"{salted_hmac('cards', repr(card)).hexdigest()}.webp"
    if not path.exists():
        draft = path.with_suffix(f".{uuid4().hex}")  # Another process may be painting too.
        draft.write_bytes(render_variant(*card))
        draft.replace(path)
    encoded = path.read_bytes()
    cache.put(card, encoded)
    return len(encoded)
