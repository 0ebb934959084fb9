"""The image behind a hosted picture, from which its variants are made."""

from pathlib import Path

from django.conf import settings
from PIL import Image

from game.pictures import builtin
from game.pictures.models import Bank


def photo_path(key: str) -> Path:
    """Where an imported photo is kept: a square WebP, transparent where the photo is or does not reach."""
    return settings.DATA_DIR / "pictures" / f"{key}.webp"


def original(kind: str, key: str, size: int) -> Image.Image:
    if kind == Bank.Kind.BUILTIN:
        return builtin.draw(key, size)
    with Image.open(photo_path(key)) as photo:
        return photo.convert("RGBA").resize((size, size), Image.Resampling.BICUBIC)
