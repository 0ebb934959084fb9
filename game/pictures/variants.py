"""The encoded images of a hosted picture. These calls block while a painter works."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from django.utils.crypto import salted_hmac

from game.pictures import builtin, painters, painting
from game.pictures.models import Bank
from game.pictures.originals import photo_path


def render_variant(kind: str, key: str, number: int) -> bytes:
    # Keyed with the site's secret, so that nobody can build a table from bytes to pictures elsewhere.
    return painters.paint(
        painting.paint_card, _source(kind, key), salted_hmac("variants", key).digest(), number
    )


def thumbnail(kind: str, key: str) -> bytes:
    return painters.paint(painting.paint_thumbnail, _source(kind, key))


def warm_up() -> None:
    """Start the painters, so that the first game does not wait for them."""
    keys = [drawing.key for drawing in builtin.catalogue()[: painters.PAINTERS]]
    with ThreadPoolExecutor() as threads:
        list(threads.map(lambda key: thumbnail(Bank.Kind.BUILTIN, key), keys))


def _source(kind: str, key: str) -> str | Path:
    return key if kind == Bank.Kind.BUILTIN else photo_path(key)
