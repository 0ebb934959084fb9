"""Painted cards in the data folder. No address serves them: a card leaves only inside a deal."""

import os
from contextlib import suppress
from itertools import count
from pathlib import Path
from uuid import uuid4

from django.conf import settings
from django.utils.crypto import salted_hmac

MAX_FILES = 40_000
PRUNE_EVERY = 1000

_writes = count()


def read(name: str) -> bytes | None:
    try:
        encoded = _path(name).read_bytes()
    except OSError:
        return None
    # A WebP states its own length, which shows a file that a power cut has left short.
    return encoded if int.from_bytes(encoded[4:8], "little") + 8 == len(encoded) else None


def write(name: str, encoded: bytes) -> None:
    """A card that cannot be kept, as on a full disk, is painted again when it is next needed."""
    path = _path(name)
    draft = path.with_suffix(f".{uuid4().hex}")  # Another process may be painting it too.
    with suppress(OSError):
        path.parent.mkdir(exist_ok=True)
        try:
            draft.write_bytes(encoded)
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
        if next(_writes) % PRUNE_EVERY == 0:
            _prune(path.parent)


def _prune(folder: Path) -> None:
    files = list(os.scandir(folder))
    if len(files) > MAX_FILES:
        for oldest in sorted(files, key=lambda file: file.stat().st_mtime_ns)[:-MAX_FILES]:
            Path(oldest).unlink(missing_ok=True)


def _path(name: str) -> Path:
    # Named with the site's secret, as the variants depend on it.
    return settings.DATA_DIR / "cards" / f"{salted_hmac('cards', name).hexdigest()}.webp"
