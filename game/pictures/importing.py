"""The steps by which a file becomes a bank's picture, from a folder or from an upload."""

import hashlib
import os
import re
from io import BytesIO
from pathlib import Path, PurePosixPath
from typing import IO, NamedTuple

from PIL import Image

from game.pictures import editions, photos
from game.pictures.credits import LINKS, TEXTS, Credit, plain, tidy
from game.pictures.likeness import Look
from game.pictures.models import Bank, Edition, Picture
from game.pictures.originals import photo_path
from players import images

CREDITS_FILE = "credits.csv"


class Photo(NamedTuple):
    square: Image.Image
    looks: set[Look]

    @property
    def key(self) -> str:
        return hashlib.sha256(self.square.tobytes()).hexdigest()[:32]

    def encoded(self) -> bytes:
        self.square.save(webp := BytesIO(), "WEBP", quality=88)
        return webp.getvalue()


def read(file: Path | IO[bytes]) -> Photo:
    """Raises `images.Unusable`."""
    as_saved = photos.square(file)
    square = images.in_srgb(as_saved)
    # Some programs apply a colour profile when they save a copy, and others just drop it.
    return Photo(square, {Look.of(square), Look.of(as_saved)})


def precedence(file: str, size: int, given: dict[str, Credit]) -> tuple[bool, int, int]:
    """Of several copies the first is kept: the credited one, then the largest, then the plainest name."""
    return file not in given, -size, len(file)


def credit_for(file: str, given: Credit) -> Credit:
    title = plain(re.sub(r"[_-]+", " ", PurePosixPath(file).stem)) or "Untitled"
    return tidy(given | {"title": given.get("title") or title})


def write_draft(webp: bytes, key: str, drafts: Path) -> None:
    with (drafts / key).open("wb") as file:
        file.write(webp)
        file.flush()
        os.fsync(file.fileno())


def keep_drafts(drafts: Path) -> None:
    for draft in drafts.iterdir():
        photo_path(draft.name).parent.mkdir(exist_ok=True)
        draft.replace(photo_path(draft.name))


def publish(bank: Bank, found: dict[str, Credit], *, reason: str) -> Edition:
    """`found` has the credit for each key. Call it inside a transaction."""
    pictures = Picture.objects.bulk_create(
        [Picture(bank=bank, key=key, **credit) for key, credit in found.items()],
        update_conflicts=True,
        unique_fields=["bank", "key"],
        update_fields=[*TEXTS, *LINKS],
    )
    return editions.publish(bank, pictures, reason=reason)
