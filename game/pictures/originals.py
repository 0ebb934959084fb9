from pathlib import Path

from django.conf import settings


def photo_path(key: str) -> Path:
    """Where an imported photo is kept: a square WebP, transparent where the photo is or does not reach."""
    return settings.DATA_DIR / "pictures" / f"{key}.webp"
