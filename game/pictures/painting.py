"""How a hosted picture looks on a card: turned, zoomed and shifted a little, never recoloured.

A source is the key of a built-in drawing, or the path of a photo.
"""

import math
import random
from functools import lru_cache
from io import BytesIO
from pathlib import Path

from PIL import Image

from game.pictures import builtin

CARD_PX = 224
SUBJECT_PX = 184
VARIANTS = 4
# Twelve of these and a snapshot stay under 60 kB.
MAX_CARD_BYTES = 4600
BACKGROUNDS = ("#fff1b8", "#ffdfd0", "#ffdcec", "#e8dcff", "#d3e8ff", "#cdf5ee", "#dcf7cc", "#fffdf6")


def paint_card(source: str | Path, seed: bytes, number: int) -> bytes:
    dice = random.Random(seed)
    background = dice.sample(BACKGROUNDS, VARIANTS)[number]
    turn = dice.sample((-15, -6, 6, 15), VARIANTS)[number]
    dice.seed(dice.getrandbits(64) + number)
    angle, zoom = math.radians(turn + dice.uniform(-3, 3)), dice.uniform(0.88, 1.02)
    x, y = (CARD_PX / 2 + dice.uniform(-6, 6) for _ in "xy")

    subject = _subject(source)
    flat = Image.new("RGB", (CARD_PX, CARD_PX), background)
    flat.paste(subject, ((CARD_PX - SUBJECT_PX) // 2,) * 2, subject)
    cos, sin, middle = math.cos(angle) / zoom, math.sin(angle) / zoom, CARD_PX / 2
    from_card = (cos, sin, middle - cos * x - sin * y, -sin, cos, middle + sin * x - cos * y)
    return _within_budget(
        flat.transform(
            flat.size, Image.Transform.AFFINE, from_card, Image.Resampling.BICUBIC, fillcolor=background
        )
    )


def paint_thumbnail(source: str | Path) -> bytes:
    return _webp(_subject(source), quality=80)


@lru_cache(64)
def _subject(source: str | Path) -> Image.Image:
    if isinstance(source, str):
        return builtin.draw(source, SUBJECT_PX)
    with Image.open(source) as photo:
        return photo.convert("RGBA").resize((SUBJECT_PX, SUBJECT_PX))


def _within_budget(card: Image.Image) -> bytes:
    for quality in (70, 45):
        if len(encoded := _webp(card, quality)) <= MAX_CARD_BYTES:
            return encoded
    # A busy photo reads better a little soft than in blocks. The browser scales it back up.
    while len(encoded := _webp(card, quality=30)) > MAX_CARD_BYTES:
        card = card.resize((card.width * 4 // 5, card.height * 4 // 5))
    return encoded


def _webp(image: Image.Image, quality: int) -> bytes:
    encoded = BytesIO()
    image.save(encoded, "WEBP", quality=quality, method=2)
    return encoded.getvalue()
